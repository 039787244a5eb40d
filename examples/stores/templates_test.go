package stores

import (
	"html"
	htmltemplate "html/template"
	"strings"
	"testing"
	texttemplate "text/template"

	"github.com/dicerace/dicerace"
	"github.com/dicerace/dicerace/examples/internal/check"
)

// These tests show the traps of templates that docs/formats.md lists.

const picture = "B---#<---A---<X<--#-$"

// A page is the data of a template.
type page struct {
	G      dicerace.Game
	Result dicerace.Result
}

func (p page) asText(source string) (string, error) {
	var text strings.Builder
	err := texttemplate.Must(texttemplate.New("").Parse(source)).Execute(&text, p)
	return text.String(), err
}

// asHTML undoes the escapes of HTML and JavaScript, as a browser would.
func (p page) asHTML(t *testing.T, source string) string {
	t.Helper()
	var text strings.Builder
	check.NoError(t, htmltemplate.Must(htmltemplate.New("").Parse(source)).Execute(&text, p))
	return strings.NewReplacer(`\u003c`, "<", `\u003e`, ">").Replace(html.UnescapeString(text.String()))
}

func TestATemplatePrintsThePicture(t *testing.T) {
	data := page{G: midGame(t), Result: dicerace.Result{Winner: dicerace.PlayerB}}
	for source, want := range map[string]string{
		"{{.G}}":                       picture,
		"{{slice .G.MarshalText 0 2}}": "[118 49]",
		"{{.G.Value}}":                 saveLine,
		"{{.Result.Winner}}":           "B",
	} {
		text, err := data.asText(source)
		check.NoError(t, err)
		equal(t, source, text, want)
	}
	_, err := data.asText("{{.G.Result}}")
	failsWith(t, err, "Result")
	equal(t, "the picture loads", new(dicerace.Game).UnmarshalText([]byte(picture)) == nil, false)
}

// Inside a script, html/template writes JSON, but it calls String first.
func TestAScriptGetsThePicture(t *testing.T) {
	script := page{G: midGame(t)}.asHTML(t, "<script>show({{.G}}, {{.G.Value}})</script>")
	equal(t, "the page", script, `<script>show("`+picture+`", "`+saveLine+`")</script>`)
}

func TestTheValueOfTheZeroGameIsNoSaveLine(t *testing.T) {
	text, err := page{}.asText("{{.G.Value}}")
	check.NoError(t, err)
	equal(t, "the text", text, "<no value>")
}

func TestPrintfGivesATemplateTheSaveLineOfAnyGame(t *testing.T) {
	const source = `{{printf "%s" .G.MarshalText}}`
	for want, data := range map[string]page{saveLine: {G: midGame(t)}, "": {}} {
		text, err := data.asText(source)
		check.NoError(t, err)
		equal(t, "as text", text, want)
		equal(t, "as HTML", data.asHTML(t, source), want)
		equal(t, "in a script", data.asHTML(t, "<script>show("+source+")</script>"), `<script>show("`+want+`")</script>`)
	}
}
