package brake

import (
	"slices"
	"time"
)

// silentFor is how long a witness of a doubt may go unread before another card takes its place.
const silentFor = time.Hour

// WitnessCheck is some witnesses, and what they have shown since AskedAt.
type WitnessCheck struct {
	AskedAt time.Time `json:"asked_at"`
	Answers []Answer  `json:"answers"`
	// Until is when, on the clock, the answers so far must do. With none, the witnesses are asked once more.
	Until    time.Time `json:"until"`
	Repeated bool      `json:"repeated,omitempty"`
}

// Answer is what a witness last showed, and when on the clock.
type Answer struct {
	CardID int64     `json:"card_id"`
	Shows  Shows     `json:"shows,omitempty"`
	ReadAt time.Time `json:"read_at,omitzero"`
}

// record notes a witness's answer, and reports whether the card is one that was asked.
func (check *WitnessCheck) record(seen Observation, now Moment) bool {
	answer := check.answerOf(seen.CardID)
	if answer != nil && !seen.AskedAt.Before(check.AskedAt) {
		answer.Shows = seen.Shows
		answer.ReadAt = now.Clock
	}
	return answer != nil
}

func (check *WitnessCheck) answerOf(cardID int64) *Answer {
	if check == nil {
		return nil
	}
	if i := slices.IndexFunc(check.Answers, func(a Answer) bool { return a.CardID == cardID }); i >= 0 {
		return &check.Answers[i]
	}
	return nil
}

// silentAnswer returns the place of a witness that has fallen silent, or nil.
func (check *WitnessCheck) silentAnswer(now Moment) *Answer {
	if i := slices.IndexFunc(check.Answers, func(a Answer) bool { return now.Clock.Sub(a.ReadAt) >= silentFor }); i >= 0 {
		return &check.Answers[i]
	}
	return nil
}

// cards returns the witnesses that last showed one of some things.
func (check *WitnessCheck) cards(shows ...Shows) (ids []int64) {
	for _, answer := range check.Answers {
		if slices.Contains(shows, answer.Shows) {
			ids = append(ids, answer.CardID)
		}
	}
	return ids
}
