package bench

import (
	"context"
	"math"
	"slices"

	"simdesk/app/dev/bench/baseline"
)

// Sweep is how long it took to work off what was due, against the baselines. Each figure is the median of the runs.
type Sweep struct {
	Size
	Seconds           float64 `json:"seconds"`
	JobPerItemSeconds float64 `json:"job_per_item_seconds,omitempty"`
	FloorSeconds      float64 `json:"floor_seconds,omitempty"`
	// Ratio is how many times as fast as a job per item the product was, and TimesFloor how many times as long as the floor it took.
	Ratio      float64 `json:"ratio,omitempty"`
	TimesFloor float64 `json:"times_floor,omitempty"`
	Runs       []Run   `json:"runs"`
}

// Run is one turn of each design.
type Run struct {
	Seconds           float64 `json:"seconds"`
	JobPerItemSeconds float64 `json:"job_per_item_seconds,omitempty"`
	FloorSeconds      float64 `json:"floor_seconds,omitempty"`
}

// compare times the product and the baselines in turn, on due items out of total. Each run
// takes other items than those before it, so there are fewer runs where there are too few of them.
func (r *Rig) compare(ctx context.Context, total, due int64, work baseline.Work, product func(turn int64) (float64, error)) (result Sweep, err error) {
	var baselines *baseline.Fleet
	if r.Baselines {
		r.say("Generating the baselines' cards")
		if baselines, err = baseline.Create(ctx, r.DB.Pool.Config().ConnString(), r.Fleet); err != nil {
			return result, err
		}
		defer baselines.Close()
	}
	result.Runs = make([]Run, min(r.runs(5), total/due))
	for i := range result.Runs {
		run := &result.Runs[i]
		r.say("Run %d of %d", i+1, len(result.Runs))
		if run.Seconds, err = product(int64(i)); err != nil {
			return result, err
		}
		if baselines == nil {
			continue
		}
		if err := r.timeBaselines(ctx, baselines, work, due, int64(i), run); err != nil {
			return result, err
		}
	}
	result.Size = r.size(due)
	result.Seconds = median(result.Runs, func(run Run) float64 { return run.Seconds })
	if r.Baselines {
		result.JobPerItemSeconds = median(result.Runs, func(run Run) float64 { return run.JobPerItemSeconds })
		result.FloorSeconds = median(result.Runs, func(run Run) float64 { return run.FloorSeconds })
		result.Ratio = median(result.Runs, func(run Run) float64 { return run.JobPerItemSeconds / run.Seconds })
		result.TimesFloor = median(result.Runs, func(run Run) float64 { return run.Seconds / run.FloorSeconds })
	}
	return result, nil
}

func (r *Rig) timeBaselines(ctx context.Context, baselines *baseline.Fleet, work baseline.Work, due, turn int64, run *Run) (err error) {
	rest := func(tables ...string) error { return r.rest(ctx, tables...) }
	if run.JobPerItemSeconds, err = baselines.Time(ctx, baseline.JobPerItem, work, sample(r.Fleet, due, 2*turn), rest); err != nil {
		return err
	}
	run.FloorSeconds, err = baselines.Time(ctx, baseline.SetBased, work, sample(r.Fleet, due, 2*turn+1), rest)
	return err
}

// median is rounded to three decimals.
func median[T any](all []T, figure func(T) float64) float64 {
	figures := make([]float64, len(all))
	for i, each := range all {
		figures[i] = figure(each)
	}
	slices.Sort(figures)
	middle := (figures[len(all)/2] + figures[(len(all)-1)/2]) / 2
	return math.Round(1000*middle) / 1000
}
