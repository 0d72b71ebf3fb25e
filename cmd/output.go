package cmd

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/riftcap/riftcap/cmd/internal/filter"
	"github.com/riftcap/riftcap/cmd/internal/render"
)

type outputFlags struct {
	format, color string
	json, quiet   bool
	// bytes and brief are set only by the commands that registerViews, and pcapng by the one that can write that.
	bytes, brief, pcapng bool
}

// output is where and how a command writes.
type output struct {
	out          io.Writer
	format       render.Format
	color        bool
	bytes, brief bool
	*notes
}

var colorChoices = []string{"auto", "always", "never"}

func (f *outputFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	formats := f.formats()
	last := len(formats) - 1
	flags.StringVarP(&f.format, "output", "o", "table", "write as `FORMAT`: "+strings.Join(formats[:last], ", ")+" or "+formats[last])
	flags.BoolVar(&f.json, "json", false, "short for -o json")
	flags.StringVar(&f.color, "color", "auto", "`WHEN` to colour: auto, always or never")
	flags.BoolVarP(&f.quiet, "quiet", "q", false, "hide notices, progress and the final count")
	outputGroup.add(cmd, "output", "json", "color", "quiet")
	complete(cmd, "output", f.formats)
	complete(cmd, "color", func() []string { return colorChoices })
}

func (f *outputFlags) registerViews(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.brief, "brief", false, "print one line for each message, with its main fields")
	cmd.Flags().BoolVar(&f.bytes, "bytes", false, "show each field beside its bytes, and how ENet delivered the message")
	outputGroup.add(cmd, "brief", "bytes")
}

func (f *outputFlags) formats() []string {
	if f.pcapng {
		return render.FormatNames
	}
	return render.FormatNames[:render.Pcapng]
}

func (f *outputFlags) prepare(cmd *cobra.Command) (output, error) {
	o := output{out: cmd.OutOrStdout(), bytes: f.bytes, brief: f.brief, notes: &notes{out: cmd.ErrOrStderr(), quiet: f.quiet}}
	if strings.EqualFold(f.format, render.FormatNames[render.Pcapng]) && !f.pcapng {
		return o, fmt.Errorf("%s cannot write pcapng; riftcap INPUT -o pcapng writes a capture's messages for Wireshark", cmd.Name())
	}
	if filepath.Ext(f.format) != "" {
		return o, errors.New("-o chooses the format, as in -o json; to write to a file, use --out FILE")
	}
	format, err := choose("output format", f.format, f.formats())
	if err != nil {
		return o, err
	}
	if o.format = render.Format(slices.Index(render.FormatNames, format)); f.json {
		if cmd.Flags().Changed("output") && o.format != render.JSON {
			return o, errors.New("--json and --output disagree; give one of them")
		}
		o.format = render.JSON
	}
	if o.format == render.Pcapng && isTerminal(o.out) {
		return o, errors.New("pcapng is not for a terminal; add --out FILE, or pipe it into wireshark -k -i -")
	}
	if f.brief && (f.bytes || o.format != render.Table) {
		return o, errors.New("--brief is a form of the table, so it cannot be combined with --bytes, --json or another --output; use -F to shorten JSON or CSV")
	}
	when, err := choose("--color setting", f.color, colorChoices)
	o.color = when == "always" || when == "auto" && isTerminal(o.out) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
	return o, err
}

// choose finds the one choice that was typed.
func choose(sort, typed string, choices []string) (string, error) {
	found, err := filter.Lookup(sort, []string{typed}, choices, func(choice string) string { return choice })
	if err == nil && len(found) == 0 {
		err = fmt.Errorf("the %s is empty; write one of %s", sort, strings.Join(choices, ", "))
	}
	if err != nil {
		return "", err
	}
	return found[0], nil
}

func isTerminal(w io.Writer) bool {
	if hider, ok := w.(keyHider); ok {
		w = hider.Writer
	}
	file, isFile := w.(*os.File)
	return isFile && term.IsTerminal(int(file.Fd()))
}

func registerHex(cmd *cobra.Command, hex *bool) {
	cmd.Flags().BoolVarP(hex, "hex", "x", false, "add each message's deciphered bytes")
	outputGroup.add(cmd, "hex")
}
