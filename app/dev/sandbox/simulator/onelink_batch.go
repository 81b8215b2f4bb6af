package simulator

import (
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"
)

const oneLinkMaxBatch = 100

// Assumed: the real code is unknown.
var oneLinkNoSuchJob = refusal{"99004", "任务不存在"}

// Job is a batch change. Assumed: its cards change at once, and only its result takes time.
type Job struct {
	ID int64 `bun:",pk,autoincrement"`
	// ReadyAt is on the simulator's clock.
	ReadyAt time.Time
	Results []JobResult `bun:"type:jsonb"`
}

// JobResult is how a job went for one card.
type JobResult struct {
	MSISDN  string `json:"msisdn"`
	Code    string `json:"code"`
	Message string `json:"message"`
}

func (s *Simulator) routeOneLinkBatches() {
	s.routeByKind(oneLink, "POST /query/sim-data-usage-monthly/batch", oneLinkMonthKind, oneLinkSignedIn(oneLinkMonth))
	s.route(oneLink, "POST /query/sim-card-info/batch", KindIdentify, oneLinkSignedIn(oneLinkIdentify))
	s.route(oneLink, "POST /change/sim-status/batch", KindCommandBatch, oneLinkSignedIn(oneLinkChangeBatch))
	s.route(oneLink, "POST /query/sim-batch-result", KindJobResult, oneLinkSignedIn(oneLinkJobResult))
}

func oneLinkList(joined string) (keys []string, valid bool) {
	keys = strings.Split(joined, "_")
	malformed := slices.ContainsFunc(keys, func(key string) bool { return !iccidShape.MatchString(key) })
	return keys, !malformed && len(keys) <= oneLinkMaxBatch
}

func (r oneLinkRequest) month() (period, error) {
	start, err := time.ParseInLocation("200601", r.QueryDate, china)
	return monthFrom(start), err
}

// oneLinkMonthKind tells the two uses of one call apart: yesterday's month is asked for its day-end.
func oneLinkMonthKind(c *call) Kind {
	request, _ := c.oneLinkRequest() // One that is malformed is refused later.
	if month, err := request.month(); err == nil && month.end.Before(midnightBefore(c.sim.Clock.Now())) {
		return KindClosing
	}
	return KindDayEnd
}

// oneLinkMonth assumes the worst: that another customer's card fails the whole
// list, and that a card with no figure is left out of it.
func oneLinkMonth(c *call, request oneLinkRequest) (reply, error) {
	iccids, valid := oneLinkList(request.ICCIDs)
	month, malformed := request.month()
	if !valid || malformed != nil {
		return oneLinkRefuse(oneLinkBadParameter)
	}
	cards, err := c.sim.Cards.Get(c.Context(), iccids)
	if err != nil {
		return reply{}, err
	}
	now := c.sim.Clock.Now()
	amounts := []object{}
	for _, card := range cards {
		if card.Transferred {
			return oneLinkRefuse(oneLinkRefusals[othersCard])
		}
		if used, found := c.figure(card, month, now); found && !card.Failing {
			amounts = append(amounts, object{"iccid": card.ICCID, "dataAmount": oneLinkAmount(used)})
		}
	}
	return oneLinkAnswer(object{"dataAmountList": amounts})
}

// oneLinkAmount is in KB, and blank for nothing.
func oneLinkAmount(bytes int64) string { return choose(bytes == 0, " ", decimal(bytes, 10)) }

func oneLinkIdentify(c *call, request oneLinkRequest) (reply, error) {
	keys, valid := oneLinkList(request.ICCIDs + request.MSISDNs)
	if !valid || (request.ICCIDs != "" && request.MSISDNs != "") {
		return oneLinkRefuse(oneLinkBadParameter)
	}
	describe := c.oneLinkIdentitiesByNumber
	if request.ICCIDs != "" {
		describe = c.oneLinkIdentitiesByICCID
	}
	identities, err := describe(keys)
	if err != nil {
		return reply{}, err
	}
	return jsonReply(http.StatusOK, object{"status": "0", "message": "正确", "result": identities})
}

func (c *call) oneLinkIdentitiesByICCID(iccids []string) (identities []object, _ error) {
	cards, err := c.sim.Cards.Get(c.Context(), iccids)
	if err != nil {
		return nil, err
	}
	for _, card := range cards {
		number, err := c.sim.numberOf(c.Context(), card)
		if err != nil {
			return nil, err
		}
		identities = append(identities, oneLinkIdentity(card.reachable(), card.ICCID, number))
	}
	return identities, nil
}

func (c *call) oneLinkIdentitiesByNumber(numbers []string) (identities []object, _ error) {
	cards, err := c.sim.cardsBehind(c.Context(), numbers)
	for _, number := range numbers {
		outcome := unknownCard
		card, found := cards[number]
		if found {
			outcome = card.reachable()
		}
		identities = append(identities, oneLinkIdentity(outcome, card.ICCID, number))
	}
	return identities, err
}

func oneLinkIdentity(outcome verdict, iccid, number string) object {
	said := oneLinkOutcome(outcome)
	return object{"status": said.code, "message": said.text, "iccid": iccid, "msisdn": number}
}

func oneLinkOutcome(outcome verdict) refusal {
	if outcome == accepted {
		return refusal{"0", "正确"}
	}
	return oneLinkRefusals[outcome]
}

func oneLinkChangeBatch(c *call, request oneLinkRequest) (reply, error) {
	numbers, valid := oneLinkList(request.MSISDNs)
	stop := request.OperType == "9"
	knownOperation := (stop || request.OperType == "11") && request.Reason == "01"
	if !valid || !knownOperation {
		return oneLinkRefuse(oneLinkBadParameter)
	}
	cards, err := c.sim.cardsBehind(c.Context(), numbers)
	if err != nil {
		return reply{}, err
	}
	now := c.sim.Clock.Now()
	for _, card := range cards {
		if now.Before(card.CoolDownUntil) {
			return c.oneLinkRefuseBatch(cards, stop)
		}
	}
	job := Job{ReadyAt: now.Add(time.Duration(c.faults.JobDelayMS) * time.Millisecond)}
	for _, number := range numbers {
		outcome, err := c.command(cards[number].ICCID, stop, oneLinkCoolDown)
		if err != nil {
			return reply{}, err
		}
		said := oneLinkOutcome(outcome)
		job.Results = append(job.Results, JobResult{MSISDN: number, Code: said.code, Message: said.text})
	}
	id, err := c.sim.Cards.AddJob(c.Context(), job)
	if err != nil {
		return reply{}, err
	}
	return oneLinkAnswer(object{"jobId": strconv.FormatInt(id, 10)})
}

// oneLinkRefuseBatch turns all of a batch away for one card in its cool-down, and starts none for the others.
func (c *call) oneLinkRefuseBatch(cards map[string]Card, stop bool) (reply, error) {
	for _, card := range cards {
		if _, err := c.sim.Cards.Update(c.Context(), card.ICCID, func(card *Card) { card.countCommand(stop) }); err != nil {
			return reply{}, err
		}
	}
	return oneLinkRefuse(oneLinkRefusals[coolingDown])
}

func oneLinkJobResult(c *call, request oneLinkRequest) (reply, error) {
	id, _ := strconv.ParseInt(request.JobID, 10, 64) // No job has the id 0.
	job, found, err := c.sim.Cards.Job(c.Context(), id)
	switch {
	case err != nil:
		return reply{}, err
	case !found:
		return oneLinkRefuse(oneLinkNoSuchJob)
	case c.sim.Clock.Now().Before(job.ReadyAt):
		return oneLinkAnswer(object{"jobStatus": "1"})
	}
	results := make([]object, len(job.Results))
	for i, result := range job.Results {
		results[i] = object{"status": result.Code, "message": result.Message, "resultType": "1", "resultId": result.MSISDN}
	}
	someFailed := slices.ContainsFunc(job.Results, func(result JobResult) bool { return result.Code != "0" })
	return oneLinkAnswer(object{"jobStatus": choose(someFailed, "3", "2"), "resultList": results})
}
