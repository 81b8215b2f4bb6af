package e2e

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"simdesk/app/domain/staff"
	"simdesk/e2e/browser"
	"simdesk/web/webtest"
)

func TestHelpOpensAtThePagesSectionAndStaysThereInTheOtherLanguage(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	b := browser.Open(t, site.URL)
	b.SignIn(site.User(staff.Support), webtest.Password)
	// headingInView waits for the window to stand at a heading, and returns that.
	headingInView := func(language string) string {
		const heading = `document.querySelector("article:lang(" + language + ") :target")?.closest("h2, h3")`
		b.Wait(`(language => scrollY > 0 && (top => top >= 0 && top < innerHeight / 2)(` + heading + `?.getBoundingClientRect().top))("` + language + `")`)
		return b.Text("article :is(h2, h3):is(:target, :has(:target))")
	}

	b.Visit("/cards/" + site.AddCard() + "/stop")
	b.Click("#help")
	assert.Equal(t, "Stop a card", headingInView("en"))
	b.Press("中文")
	assert.Contains(t, headingInView("zh"), "停机")
	b.Wait(`[...document.querySelectorAll("article img")].every(picture => (picture.loading = "eager") && picture.naturalWidth > 0)`)
	b.Audit("help-guide")
	b.Visit("/help/api")
	b.Audit("help-reference")
	b.Visit("/help")
	b.Audit("help-index")
}
