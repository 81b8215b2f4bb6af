package drill

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"time"

	"github.com/stretchr/testify/assert"

	"simdesk/app/dev/sandbox/simulator"
)

// returnToStock makes a card that is paid for inactive at its carrier, so that it must be activated under the faults.
func (l *load) returnToStock(dice *rand.Rand) {
	_, _ = simulator.NewTable(l.db).Update(l.Context(), anyCard(dice, paid), func(card *simulator.Card) {
		card.Inactive = true
		card.Stage = simulator.InStock
	})
}

func (l *load) diagnose(dice *rand.Rand) {
	l.web(dice.IntN(2)).TryUnderFaults(http.MethodPost, "/api/admin/cards/"+anyCard(dice, paid)+"/diagnose", "")
}

// retireAndUndo leaves no card retired, whichever of its requests are lost.
func (l *load) retireAndUndo(dice *rand.Rand) {
	path := "/api/admin/cards/" + anyCard(dice, hungry)
	body := fmt.Sprintf(`{"reason": "%d"}`, dice.Uint64())
	l.web(dice.IntN(2)).TryUnderFaults(http.MethodPost, path+"/retire", body)
	time.Sleep(time.Second)
	l.insist(dice, request{method: http.MethodPost, path: path + "/unretire", body: body}, nil)
}

func checkCardLife(s *site) {
	assert.Zero(s, s.count("select count(*) from simulated_cards where inactive"), "cards that are paid for, and were left inactive")
	s.exercised("cards activated", s.count("select count(*) from operations where type = 'card_activated'"))
	s.exercised("retirements undone", s.count("select count(*) from operations where type = 'unretired'"))
	assert.Zero(s, s.count("select count(*) from cards where retired_at is not null or holds & 4 = 4"), "cards that a retirement left stopped")
	s.exercised("diagnoses", s.count("select count(*) from diagnoses where finished_at is not null"))

	// A diagnosis that dies with its process or its database is finished later, with the checks that it had.
	const logged = "from operations where subject_id = card_id and type = 'diagnosed' and target = diagnoses.id::text"
	s.Logf("%6d  diagnoses that were interrupted", s.count("select count(*) from diagnoses where jsonb_array_length(checks) < 8"))
	assert.Zero(s, s.count("select count(*) from diagnoses where jsonb_array_length(checks) > 8"), "diagnoses that have a check twice")
	assert.Zero(s, s.count("select count(*) from diagnoses where finished_at is not null and (select count(*) "+logged+") <> 1"),
		"finished diagnoses that are not logged exactly once")
	assert.Zero(s, s.count("select count(*) from diagnoses where jsonb_array_length(checks) < 8 and exists (select "+logged+" and coalesce(reason, '') = '')"),
		"diagnoses that lack a check, and are logged as having found nothing")
}
