package brake

import (
	"slices"
	"time"
)

// silentFor is how long a witness of a doubt may go unheard before another card takes its place.
const silentFor = time.Hour

// Inquiry is some witnesses, and what they have said since AskedAt.
type Inquiry struct {
	AskedAt time.Time `json:"asked_at"`
	Answers []Answer  `json:"answers"`
	// Until is when, on the clock, the answers so far must do. With none, the witnesses are asked once more.
	Until    time.Time `json:"until"`
	Repeated bool      `json:"repeated,omitempty"`
}

// Answer is what a witness last said, and when on the clock.
type Answer struct {
	CardID  int64     `json:"card_id"`
	Says    Says      `json:"says,omitempty"`
	HeardAt time.Time `json:"heard_at,omitzero"`
}

// record notes a witness's answer, and reports whether the card is one that was asked.
func (q *Inquiry) record(t Testimony, now Moment) bool {
	answer := q.answerOf(t.CardID)
	if answer != nil && !t.AskedAt.Before(q.AskedAt) {
		answer.Says, answer.HeardAt = t.Says, now.Clock
	}
	return answer != nil
}

func (q *Inquiry) answerOf(cardID int64) *Answer {
	if q == nil {
		return nil
	}
	if i := slices.IndexFunc(q.Answers, func(a Answer) bool { return a.CardID == cardID }); i >= 0 {
		return &q.Answers[i]
	}
	return nil
}

// vacancy returns the place of a witness that has fallen silent, or nil.
func (q *Inquiry) vacancy(now Moment) *Answer {
	if i := slices.IndexFunc(q.Answers, func(a Answer) bool { return now.Clock.Sub(a.HeardAt) >= silentFor }); i >= 0 {
		return &q.Answers[i]
	}
	return nil
}

// cards returns the witnesses that last said one of some things.
func (q *Inquiry) cards(says ...Says) (ids []int64) {
	for _, answer := range q.Answers {
		if slices.Contains(says, answer.Says) {
			ids = append(ids, answer.CardID)
		}
	}
	return ids
}
