package ui

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/platform/shown"
)

func TestAnyNumberOfSecondsComesBackFromItsField(t *testing.T) {
	for _, seconds := range []int64{0, 1, 10, 59, 100, 900, 3600, 3601, 5400, 86400, 90*86400 - 1} {
		f := EditForm(shown.Values{shown.Duration("lag", time.Duration(seconds)*time.Second)})
		assert.Equal(t, seconds, f.Seconds("lag"))
		require.NoError(t, f.Err())
	}
	f := NewForm().Set("every", "1.5").Set("every_unit", "hours")
	assert.EqualValues(t, 90, f.Minutes("every"))
	assert.Positive(t, f.Set("every", "99999999999999999999").Minutes("every"), "it does not overflow")
	f.Set("every", "1.5").Set("every_unit", "minutes").Minutes("every")
	assert.EqualError(t, f.Err(), "error.not_whole_minutes every")
}

func TestRefreshMergesAListItemByItem(t *testing.T) {
	list := func(items ...string) shown.Values { return shown.Values{shown.List("channels", "", items)} }
	f := EditForm(list("kept", "i-removed", "they-removed"))
	f.Values["channels"] = []string{"kept", "they-removed", "i-added"}
	now := list("kept", "i-removed", "they-added")
	f.Refresh(&shown.StaleError{Changes: shown.Diff(list("kept", "i-removed", "they-removed"), now), Now: now})
	assert.Equal(t, []string{"kept", "i-added", "they-added"}, f.Values["channels"])
}

func TestOnlyDatesAndDebtsInTextAreKeptWhole(t *testing.T) {
	assert.Equal(t, `<p><span>余额将为 <span class="text-nowrap">-¥1,066.00</span>。</span></p>`, string(KeepFiguresWhole([]byte(`<p>余额将为 -¥1,066.00。</p>`))))
	untouched := `<a href="/x?from=2026-03-31">D-12026-03</a><textarea>2026-03-31</textarea><option>2026-03</option>`
	assert.Equal(t, untouched+`<p><span>Ends <span class="text-nowrap">2026-03-31</span> 23:59.</span></p>`,
		string(KeepFiguresWhole([]byte(untouched+`<p>Ends 2026-03-31 23:59.</p>`))))
}
