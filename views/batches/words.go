// Package batches draws the pages on which staff start and follow batches.
package batches

import (
	"cmp"
	"context"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"simdesk/app/work/batch"
	"simdesk/views/ui"
)

// Path is the address of a batch's page.
func Path(id int64) string { return "/batches/" + strconv.FormatInt(id, 10) }

func back(ctx context.Context) ui.Link {
	return ui.Link{Text: ui.T(ctx, "nav.batches"), URL: "/batches"}
}

// name is an action with what completes it: "Poll: Usage".
func name(ctx context.Context, action batch.Action, p batch.Params) string {
	text := ui.T(ctx, "batch_action."+string(action))
	if detail := detail(ctx, p); detail != "" {
		return ui.T(ctx, "ui.labelled", text, detail)
	}
	return text
}

func detail(ctx context.Context, p batch.Params) string {
	switch {
	case p.Check != "":
		return ui.T(ctx, "kind."+string(p.Check))
	case p.Customer != nil:
		return cmp.Or(*p.Customer, ui.T(ctx, "customers.take_back"))
	case p.Periods != nil:
		return ui.T(ctx, "batches.times", *p.Periods)
	case p.AutoRenew != nil:
		return ui.T(ctx, "renewal_position."+strconv.FormatBool(*p.AutoRenew))
	default:
		return cmp.Or(p.PackageCode, p.Tag)
	}
}

func ordersOf(ctx context.Context, id int64) string {
	return ui.T(ctx, "batches.orders_of", strconv.FormatInt(id, 10))
}

// WaitSentence says what a batch waits for.
func WaitSentence(ctx context.Context, wait batch.Wait) string {
	key := "batch_wait." + string(wait.Cause)
	if wait.Account == nil {
		return ui.T(ctx, key)
	}
	return ui.T(ctx, key, wait.Account.Name, wait.Account.CallsPerSecond)
}

// counted is a number of what a previewed batch acts on.
func counted(ctx context.Context, p *batch.Preview, n int64, atLeast bool) string {
	if atLeast {
		return ui.T(ctx, either(p, "batches.at_least", "batches.holders_at_least"), n)
	}
	return ui.T(ctx, either(p, "batches.cards", "batches.holders"), n)
}

// either picks the sentence that suits what a previewed batch acts on.
func either(p *batch.Preview, ofCards, ofHolders string) string {
	if p.OnHolders {
		return ofHolders
	}
	return ofCards
}

// filterValues are the areas of the translations for the parameters whose values are closed sets.
var filterValues = map[string]string{"state": "state.", "hold": "hold.", "unsent_stop": "hold.", "list": "work_list.", "auto_renew": "renewal_position."}

// picking has the address and the sentences of the kind of thing that a batch picks.
type picking struct{ path, which, list, every, filterHint, actionHints string }

func pickingOf(devices bool) picking {
	if devices {
		return picking{"/devices", "batches.which_devices", "batches.a_device_list", "batches.every_device", "batches.device_filter_hint", "device_batch_hint."}
	}
	return picking{"/cards", "batches.which", "batches.a_list", "batches.every_card", "batches.filter_hint", "batch_hint."}
}

// describeFilter puts a filter's checked query into words.
func (of picking) describeFilter(ctx context.Context, query string) string {
	values, _ := url.ParseQuery(query) // It was made by encoding one.
	var parts []string
	for _, name := range slices.Sorted(maps.Keys(values)) {
		value := values.Get(name)
		if area := filterValues[name]; area != "" {
			value = ui.T(ctx, area+value)
		}
		parts = append(parts, ui.T(ctx, "ui.labelled", ui.T(ctx, "batch_filter."+name), value))
	}
	return cmp.Or(strings.Join(parts, " · "), ui.T(ctx, of.every))
}

// Stage is a word for how far a batch has got.
func Stage(ctx context.Context, b *batch.Batch) (ui.Tone, string) {
	switch {
	case b.WasCancelled() && b.Finished():
		return ui.Neutral, ui.T(ctx, "batches.cancelled")
	case b.WasCancelled():
		return ui.Warning, ui.T(ctx, "batches.cancelling")
	case b.Collecting:
		return ui.Info, ui.T(ctx, "batches.collecting")
	case !b.Finished():
		return ui.Info, ui.T(ctx, "batches.running")
	case b.Failed > 0:
		return ui.Warning, ui.T(ctx, "batches.finished_with_failures")
	default:
		return ui.Good, ui.T(ctx, "batches.finished")
	}
}

func itemTone(status batch.Status) ui.Tone {
	switch status {
	case batch.Succeeded:
		return ui.Good
	case batch.Failed:
		return ui.Bad
	case batch.Asked:
		return ui.Info
	default:
		return ui.Neutral
	}
}
