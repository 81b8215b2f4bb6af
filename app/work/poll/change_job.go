package poll

import (
	"context"
	"fmt"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/carrier"
	"simdesk/app/domain/callbudget"
	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/hold"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/timing"
	"simdesk/app/engine"
)

// A job is asked about at once, and then after as long again as it has taken so far, within these bounds.
const (
	shortestJobWait = 2 * time.Second
	longestJobWait  = time.Minute
)

// commandJob is stops or resumes that the carrier has taken in one call, and has yet to confirm.
type commandJob struct {
	bun.BaseModel `bun:"table:command_jobs,alias:job"`

	ID        int64 `bun:",pk,autoincrement"`
	AccountID int64
	// CarrierID is the carrier's name for the job.
	CarrierID string
	StartedAt time.Time
	// TookMicros is how long the call that started it took.
	TookMicros int64
	AskAt      time.Time
	Cards      []jobCard
}

type jobCard struct {
	ID      int64        `json:"id"`
	ICCID   string       `json:"iccid"`
	MSISDN  string       `json:"msisdn"`
	Attempt hold.Attempt `json:"attempt"`
	// DueAt is when its command had come due.
	DueAt time.Time `json:"due_at"`
}

// confirmationsBehind reports whether a whole turn's worth of jobs is waiting to be asked about. No more
// may then be started, or their cards would outwait hold.JobPatience and cost a call each.
func confirmationsBehind(ctx context.Context, tx bun.Tx, a *carrieraccount.Account, now time.Time) (bool, error) {
	waiting, err := tx.NewSelect().Table("command_jobs").Where("account_id = ? and ask_at <= ?", a.ID, now).Count(ctx)
	if err != nil {
		return false, fmt.Errorf("count the jobs to ask about: %w", err)
	}
	return int(waiting) >= callbudget.TurnSize(a), nil
}

// askAboutJobs is the AccountWork that confirms the cards of finished jobs.
// A job that outlasts hold.JobPatience is dropped, since its cards are then verified one by one.
func (p *Poller) askAboutJobs(ctx context.Context, turn *Turn) (time.Time, error) {
	gateway, able := turn.Gateway.(carrier.BatchChanger)
	if !able {
		return time.Time{}, nil
	}
	now := p.DB.Clock.Now()
	var jobs []*commandJob
	err := p.DB.NewSelect().Model(&jobs).
		With("dropped", p.DB.NewDelete().Table("command_jobs").Where("account_id = ? and started_at <= ?", turn.Account.ID, now.Add(-hold.JobPatience))).
		Where("account_id = ? and ask_at <= ? and started_at > ?", turn.Account.ID, now, now.Add(-hold.JobPatience)).
		Order("ask_at", "id").Limit(int64(turn.Calls)).Scan(ctx)
	if err != nil {
		return time.Time{}, fmt.Errorf("load the carrier's jobs: %w", err)
	}
	results := make([]carrier.JobResult, len(jobs))
	asked := turn.Ask(ctx, len(jobs), func(ctx context.Context, i int) (err error) {
		if results[i], err = gateway.ChangeResult(ctx, jobs[i].CarrierID, jobs[i].keys()); err != nil {
			p.Log.Error("asking about a batch of commands failed", "account", turn.Account.Code, "job", jobs[i].CarrierID, "error", err)
		}
		return err
	})
	for i, job := range jobs[:asked] {
		if err := p.storeJobResult(ctx, job, results[i]); err != nil {
			return time.Time{}, fmt.Errorf("store the result of job %s: %w", job.CarrierID, err)
		}
	}
	var next bun.NullTime
	if err := p.DB.NewRaw("select min(ask_at) from command_jobs where account_id = ?", turn.Account.ID).Scan(ctx, &next); err != nil {
		return time.Time{}, fmt.Errorf("find the next job to ask about: %w", err)
	}
	return next.Time, nil
}

// storeJobResult removes a job once all of its cards have their result, and until then has it asked about again.
func (p *Poller) storeJobResult(ctx context.Context, job *commandJob, result carrier.JobResult) error {
	if result.Finished {
		left, err := p.finishCards(ctx, job, result.Errs)
		if err != nil {
			return err
		}
		if len(left) == 0 {
			_, err := p.DB.NewDelete().Model(job).WherePK().Exec(ctx)
			return err
		}
	}
	now := p.DB.Clock.Now()
	job.AskAt = now.Add(min(max(now.Sub(job.StartedAt), shortestJobWait), longestJobWait))
	_, err := p.DB.NewUpdate().Model(job).Column("ask_at").WherePK().Exec(ctx)
	return err
}

// finishCards confirms each card that the job changed, and has the others' commands go alone. It is safe to repeat.
func (p *Poller) finishCards(ctx context.Context, job *commandJob, errs []error) (left map[int64]error, err error) {
	ids := make([]int64, len(job.Cards))
	places := make(map[int64]int, len(job.Cards))
	for i, card := range job.Cards {
		ids[i] = card.ID
		places[card.ID] = i
	}
	return p.Engine.OnCards(ctx, oplog.System, ids, func(c *engine.Change, cards []*fleet.Card) error {
		for _, card := range cards {
			sent := job.Cards[places[card.ID]]
			switch refusal := errs[places[card.ID]]; {
			case !card.AwaitsJob(job.StartedAt):
			case refusal != nil:
				c.LeaveBatch(card, sent.Attempt, refusal, sent.DueAt)
			default:
				c.Timings.Add(timing.Kind(sent.Attempt.Command), job.AccountID, time.Duration(job.TookMicros)*time.Microsecond, true)
				c.FinishInJob(card, sent.Attempt)
			}
		}
		return nil
	})
}

func (job *commandJob) keys() []carrier.Card {
	keys := make([]carrier.Card, len(job.Cards))
	for i, card := range job.Cards {
		keys[i] = carrier.Card{ICCID: card.ICCID, MSISDN: card.MSISDN}
	}
	return keys
}
