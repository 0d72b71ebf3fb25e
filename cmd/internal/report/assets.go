package report

import (
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"io/fs"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"
)

//go:embed assets/*.js assets/*.css
var assets embed.FS

// joined gives the assets that match a pattern as one text, in the order of their names. The scripts
// are modules so that each can be linted. Joined they share one scope, and their imports are left out.
func joined(pattern string) string {
	var all strings.Builder
	// Neither call can fail for files that are built in.
	names, _ := fs.Glob(assets, pattern)
	for _, name := range names {
		text, _ := assets.ReadFile(name)
		for line := range strings.Lines(string(text)) {
			if !strings.HasPrefix(line, "import ") {
				// A browser drops a checkout's carriage returns before it checks the hash.
				all.WriteString(strings.TrimSpace(line) + "\n")
			}
		}
	}
	return all.String()
}

func script() string { return joined("assets/*.js") }

// head has a policy that lets the page load nothing, and run only its own script and style.
func head() g.Node {
	style := joined("assets/*.css") + topicStyle()
	policy := "default-src 'none'; base-uri 'none'; form-action 'none'; img-src data:; script-src " + hashOf(script()) + "; style-src " + hashOf(style)
	return h.Head(
		h.Meta(h.Charset("utf-8")),
		h.Meta(h.Name("viewport"), h.Content("width=device-width, initial-scale=1")),
		h.Meta(g.Attr("http-equiv", "Content-Security-Policy"), h.Content(policy)),
		h.Link(h.Rel("icon"), h.Href("data:,")),
		h.TitleEl(g.Text("Match report")),
		h.StyleEl(g.Raw(style)),
	)
}

func hashOf(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}
