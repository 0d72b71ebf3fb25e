package cmd

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/riftcap/riftcap/dissect/capture"
)

// A destination is standard output, or the file that --out names. An existing
// file is emptied only at the first write, so a command that fails at once leaves it as it was.
type destination struct {
	stdout io.Writer
	path   string

	file           *os.File
	created, begun bool
}

// register gives every command --out.
func (d *destination) register(root *cobra.Command) {
	root.PersistentFlags().StringVar(&d.path, "out", "", "write to `FILE`, in UTF-8, instead of standard output")
	outputGroup.add(root, "out")
	root.PersistentPreRunE = d.open
	// The completion commands take their writer as they are made.
	root.SetOut(d)
	root.InitDefaultCompletionCmd()
	root.SetOut(d.stdout)
}

func (d *destination) open(cmd *cobra.Command, args []string) error {
	if !cmd.Flags().Changed("out") || d.path == "-" {
		return nil
	}
	_, err := os.Lstat(d.path)
	absent, inputs := errors.Is(err, fs.ErrNotExist), expandPatterns(args)
	if d.file, err = os.OpenFile(d.path, os.O_WRONLY|os.O_CREATE, 0o666); err == nil {
		d.created = absent
		err = d.checkExpendable(cmd, inputs)
	}
	if err != nil {
		return fmt.Errorf("--out %s: %w", d.path, cause(err))
	}
	cmd.SetOut(d)
	return nil
}

// checkExpendable refuses a file that the command uses, under any name, and one
// that is some other recording, as in "--out *.pcap".
func (d *destination) checkExpendable(cmd *cobra.Command, used []string) error {
	target, err := d.file.Stat()
	if err != nil || !target.Mode().IsRegular() {
		d.begun = true // there is nothing to empty
		return err
	}
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		if placeholder, _ := pflag.UnquoteUsage(flag); flag.Name == "out" || !strings.Contains(placeholder, "FILE") {
			return
		}
		if list, ok := flag.Value.(pflag.SliceValue); ok {
			used = append(used, list.GetSlice()...)
		} else {
			used = append(used, flag.Value.String())
		}
	})
	isTarget := func(info fs.FileInfo, err error) bool { return err == nil && os.SameFile(info, target) }
	stdin, _ := cmd.InOrStdin().(*os.File)
	inUse := stdin != nil && isTarget(stdin.Stat())
	for _, path := range used {
		inUse = inUse || isTarget(os.Stat(path))
	}
	if inUse {
		return errors.New("this command also reads or saves that file; choose another name")
	}
	if format, _ := cmd.Flags().GetString("output"); mayBeRecording(d.path, format) {
		return errors.New("it may be a capture or a replay, which --out does not overwrite; choose another name or remove it")
	}
	return nil
}

// mayBeRecording says that a file is not what an earlier run in this format, or a shell's ">", would have left.
func mayBeRecording(path, format string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()
	head, _ := io.ReadAll(io.LimitReader(file, 512))
	const utf16Mark = "\xff\xfe"
	if bytes.HasPrefix(head, []byte(utf16Mark)) || strings.EqualFold(format, "pcapng") && capture.IsExport(head) {
		return false
	}
	return bytes.Contains(head, []byte{0}) || len(head) > 0 && strings.HasSuffix(strings.ToLower(path), ".rlp.json")
}

func (d *destination) Write(p []byte) (int, error) {
	if d.file == nil {
		return d.stdout.Write(p)
	}
	if len(p) == 0 {
		return 0, nil
	}
	if err := d.begin(); err != nil {
		return 0, err
	}
	return d.file.Write(p)
}

func (d *destination) begin() error {
	if d.begun {
		return nil
	}
	d.begun = true
	return d.file.Truncate(0)
}

// close leaves an empty file after a success with no output, and no new file after a failure with none.
func (d *destination) close(succeeded bool) (err error) {
	if d.file == nil {
		return nil
	}
	if succeeded {
		err = d.begin()
	}
	if err = errors.Join(err, d.file.Close()); d.created && !d.begun {
		err = errors.Join(err, os.Remove(d.path))
	}
	return err
}
