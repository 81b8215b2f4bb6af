package fleet_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/domain/customer"
	"simdesk/app/domain/fleet"
)

func TestAnEndingNamesOneCardOrIsRefused(t *testing.T) {
	t.Parallel()
	w := apptest.New(t, "2026-03-10")
	const first, second, short = "89860400000001123456", "898604000000A2123456", "8986110000000765432"
	w.Exec(`with added as (insert into holders (id) values (1), (2), (3))
		insert into cards (id, holder_id, account_id, iccid, created_at)
		select id, id, 1, iccid, now() from unnest(array[?, ?, ?]) with ordinality given (iccid, id)`, first, second, short)

	for typed, want := range map[string]string{
		"1123456": first, "a2 123456": second, "７６５４３２": short, "765432F": short, first: first,
		"89860499999999999999": "89860499999999999999",
	} {
		iccid, err := fleet.CompleteICCID(w.Ctx, w.DB, customer.Everyone, typed)
		require.NoError(t, err, typed)
		assert.Equal(t, want, iccid, typed)
	}
	for typed, key := range map[string]string{
		"123456": "error.ending_ambiguous", "999999": "error.ending_unknown", "5432": "error.ending_too_short",
		"": "error.required", "nothing": "error.bad_iccid", "8.98604E+19": "error.rounded_by_excel",
	} {
		_, err := fleet.CompleteICCID(w.Ctx, w.DB, customer.Everyone, typed)
		apptest.Refused(t, err, key)
	}

	completions, err := fleet.CompleteICCIDs(w.Ctx, w.DB, customer.Everyone, []string{"x", "123456", first, "765432"})
	require.NoError(t, err)
	assert.Equal(t, []string{"123456", first + ", " + second}, completions[1].Refusal.Args)
	assert.Equal(t, []fleet.Completion{{ICCID: first}, {ICCID: short}}, completions[2:])
}
