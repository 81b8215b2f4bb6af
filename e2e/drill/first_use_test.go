package drill

import "github.com/stretchr/testify/assert"

// boxedTerms wait for first use until month-end. They refill daily, so that their cards are read as often as the others.
const boxedTerms = `"real_data_mb": 1000000, "package_type": "formal", "calendar_type": "by_day", "duration_days": 30,
	"data_reset_cycle": "daily", "start_on_first_use": true, "test_data_mb": 200, "start_within_days": 5`

// checkFirstUse wants each boxed card's package started once, by traffic or by the calendar, with no traffic left off it.
func checkFirstUse(s *site) {
	const waited = "from package_usages u where starts_by is not null"
	assert.Equal(s, cardsPerKind, s.count("select count(*) "+waited+" and status = 1"), "packages that have started")
	assert.Equal(s, cardsPerKind, s.count("select count(*) from operations where type in ('first_used', 'silent_period_ended')"), "each has one cause")
	s.exercised("packages started by first use", s.count("select count(*) "+waited+" and started_by_use"))
	assert.Zero(s, s.count("select count(*) "+waited+" and started_by_use and test_used_bytes <> 200 << 20"), "packages that started within their test data")
	assert.Zero(s, s.count("select count(*) "+waited+" and exists (select from usage_entries where card_id = u.holder_id and usage_id <> u.id and bytes <> 0)"),
		"cards with traffic that their package lacks")
	assert.Zero(s, s.count("select count(*) "+waited+" and exists (select from operations where subject_id = u.holder_id and type = 'hold_set')"), "cards that were held")
}
