package shown_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/platform/fault"
	"simdesk/app/platform/shown"
)

func TestDiffSaysOfASecretOnlyThatItChanged(t *testing.T) {
	was := shown.Values{shown.Text("name", "a"), shown.Secret("key", []byte("one")), shown.Flag("gone", true)}
	now := shown.Values{shown.Text("name", "a"), shown.Secret("key", []byte("two"))}
	assert.Equal(t, []shown.Change{{Field: was[1].Field}, {Field: was[2].Field, Old: "true"}}, shown.Diff(was, now))
}

func TestCheck(t *testing.T) {
	cards := func(n int) shown.Values { return shown.Values{shown.Number("cards", n).Allowing(10, 1)} }
	require.NoError(t, shown.Check(t.Context(), cards(5)), "a program's request carries nothing")

	carried, err := shown.Decode(cards(100).Encode())
	require.NoError(t, err)
	ctx := shown.With(t.Context(), carried)
	require.NoError(t, shown.Check(ctx, cards(90)))
	require.NoError(t, shown.Check(ctx, cards(101)))
	require.Error(t, shown.Check(ctx, cards(89)))
	assert.Equal(t, fault.CodeConflict, fault.As(shown.Check(ctx, cards(102))).Code)
}
