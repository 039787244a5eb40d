package stores

import (
	htmltemplate "html/template"
	"strings"
	"testing"
	texttemplate "text/template"

	"github.com/dicerace/dicerace"
	"github.com/dicerace/dicerace/examples/internal/check"
)

// These tests show the trap of templates that docs/formats.md lists.

// A page is the data of a template.
type page struct {
	G      dicerace.Game
	Result dicerace.Result
}

func TestATemplatePrintsThePictureUnlessAskedForTheValue(t *testing.T) {
	const picture = "B---#<---A---<X<--#-$"
	data := page{G: midGame(t), Result: dicerace.Result{Winner: dicerace.PlayerB}}
	fill := func(source string) (string, error) {
		var text strings.Builder
		err := texttemplate.Must(texttemplate.New("").Parse(source)).Execute(&text, data)
		return text.String(), err
	}
	for source, want := range map[string]string{
		"{{.G}}":                       picture,
		"{{slice .G.MarshalText 0 2}}": "[118 49]",
		"{{.G.Value}}":                 saveLine,
		"{{.Result.Winner}}":           "B",
	} {
		text, err := fill(source)
		check.NoError(t, err)
		equal(t, source, text, want)
	}
	_, err := fill("{{.G.Result}}")
	failsWith(t, err, "Result")
	equal(t, "the picture loads", new(dicerace.Game).UnmarshalText([]byte(picture)) == nil, false)
}

// Inside a script, html/template writes JSON, but it calls String first.
func TestAScriptGetsThePictureUnlessAskedForTheValue(t *testing.T) {
	var text strings.Builder
	script := htmltemplate.Must(htmltemplate.New("").Parse("<script>show({{.G}}, {{.G.Value}})</script>"))
	check.NoError(t, script.Execute(&text, page{G: midGame(t)}))
	unescaped := strings.NewReplacer(`\u003c`, "<", `\u003e`, ">").Replace(text.String())
	equal(t, "the page", unescaped, `<script>show("B---#<---A---<X<--#-$", "`+saveLine+`")</script>`)
}
