package e2e

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"simdesk/e2e/browser"
)

func TestAddOnIsOrderedTwiceAndAPromptFollowsWhatIsTyped(t *testing.T) {
	t.Parallel()
	site, b, card := takeCall(t)
	site.Read(card, 1100)
	b.Visit("/cards/" + card)
	for _, mb := range []float64{1700, 2300} {
		b.Press("Order an add-on")
		b.WaitText("Confirm order")
		assert.NotContains(t, b.Text("#order"), "is placed")
		b.Press("Confirm order")
		b.WaitText("is placed")
		site.Read(card, mb)
	}
	assert.Len(t, site.Packages(card), 3)

	b.Fill("package_code", "M1G")
	b.WaitText("will wait in the queue")
	b.Press("Start it now")
	b.WaitText("whose data is used up, will end now")

	b.Visit(fmt.Sprint("/usages/", site.Packages(card)[0].ID, "/correct"))
	b.Fill("used_mb", "10")
	b.WaitText("to 10 MB")
	b.Fill("reason", "The carrier confirmed a fault")
	b.Press("Correct it")
	b.WaitText("went from")
	assert.InDelta(t, 10, site.UsedMB(card)[0], 0)
	assert.Equal(t, 1, browser.Eval[int](b, `document.querySelectorAll("#details").length`))
}
