package web_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"simdesk/app/engine"
)

func TestLivePageBringsItsHeadingUpToDate(t *testing.T) {
	site, support, card, page := atDesk(t)
	assert.Equal(t, "Poll now Stop More", support.Get(page).Text("#heading .btn"))

	site.Exec("update cards set customer = 'Harbour Cranes'")
	site.Do(card, engine.Retire("lost"))
	live := support.Htmx(page).Get(page + "/live")
	assert.Equal(t, "Harbour Cranes Edit", live.Text(`hx-partial[hx-target="#heading"] #heading p, #heading .btn`))
}
