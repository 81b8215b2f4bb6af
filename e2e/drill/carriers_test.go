package drill

import (
	"math/rand/v2"

	"github.com/stretchr/testify/require"

	"simdesk/app/dev/sandbox/simulator"
	"simdesk/app/platform/volume"
)

// brimMB is the limit of a brimming card.
const brimMB = 1000

// setUpCarriers has the carriers note each stop and resume that they carry out. It also gives each card a pace, by which the sandbox
// resets its counter at month-end and keeps its day-end and closing figures. Under a frozen clock that uses no data.
func (s *site) setUpCarriers() {
	_, err := s.db.ExecContext(s.Context(), `
		update simulated_cards set bytes_per_hour = 1, usage_bytes = ?;
		create table drill_changes (id serial, iccid text, stopped boolean);
		create function drill_note_change() returns trigger language plpgsql as
			'begin insert into drill_changes (iccid, stopped) values (new.iccid, new.stopped); return null; end';
		create trigger drill_changes after update on simulated_cards for each row when (old.stopped <> new.stopped)
			execute function drill_note_change()`, 2*volume.MB)
	require.NoError(s, err)
}

// carriersCard is what a card's carrier knows of it, once March has ended.
type carriersCard struct {
	ICCID                  string `bun:"iccid"`
	MarchBytes, AprilBytes int64
	Stopped                bool
	StopCalls              int
	// Changes are the stops (true) and resumes that were carried out.
	Changes []bool `bun:",array"`
}

// cardsAtCarriers has each card at the index by which kindOf knows it.
func (s *site) cardsAtCarriers() (cards []carriersCard) {
	require.NoError(s, s.db.NewRaw(`select iccid, before_reset_bytes as march_bytes, usage_bytes as april_bytes, stopped, stop_calls,
			(select array_agg(stopped order by id) from drill_changes where iccid = card.iccid) as changes
		from simulated_cards card order by iccid`).Scan(s.Context(), &cards))
	require.Len(s, cards, cardCount)
	return cards
}

// useData leaves a card idle between its reset and its first reading of April.
// A reset that is never seen would be mended only when April closes.
func (l *load) useData(dice *rand.Rand) {
	index := dice.IntN(cardCount)
	bytes := dice.Int64N(160 * volume.MB)
	_, _ = simulator.NewTable(l.db).Update(l.Context(), iccidOf(index), func(card *simulator.Card) {
		inApril := card.BeforeResetBytes > 0
		switch {
		case card.Stopped, inApril && !l.resetsSeen.Load():
		case kindOf(index) != brimming:
			card.UsageBytes += bytes
		case inApril:
			card.UsageBytes += (brimMB*volume.MB - card.BeforeResetBytes - card.UsageBytes) / 8
		default:
			card.UsageBytes += (brimMB/2*volume.MB - card.UsageBytes) / 8
		}
	})
}

// leaveBytes has a brimming card use all of its package but so many bytes.
func (s *site) leaveBytes(iccid string, bytes int64) {
	_, err := simulator.NewTable(s.db).Update(s.Context(), iccid, func(card *simulator.Card) {
		card.UsageBytes = brimMB*volume.MB - card.BeforeResetBytes - bytes
	})
	require.NoError(s, err)
}
