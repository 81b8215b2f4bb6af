package ui

import (
	"context"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"simdesk/app/platform/shown"
	"simdesk/app/platform/volume"
)

// ShownField is the hidden input in which a form carries the values that it was drawn from.
const ShownField = "shown"

// Show makes the form carry the values that its page describes.
func (f *Form) Show(values shown.Values) *Form { return f.Set(ShownField, values.Encode()) }

// Fill puts each value into the input of its name, secrets aside.
func (f *Form) Fill(values shown.Values) *Form {
	for _, v := range values {
		maps.Copy(f.Values, inputs(v.Field, v.Text))
	}
	return f
}

// EditForm returns a form that starts from a thing's values, and carries them.
func EditForm(values shown.Values) *Form { return NewForm().Fill(values).Show(values) }

// Refresh brings a form that was refused as stale up to date. What was typed stays,
// and an input that was left as it was drawn takes the newer value, so that saving again undoes nothing.
func (f *Form) Refresh(stale *shown.StaleError) {
	f.changes = stale.Changes
	f.Show(stale.Now)
	for _, change := range stale.Changes {
		switch {
		case change.Kind == shown.KindList:
			f.Values[change.Name] = mergeItems(f.Values[change.Name], change)
		case f.holds(change.Field, change.Old):
			maps.Copy(f.Values, inputs(change.Field, change.New))
		}
	}
}

// mergeItems adds and removes what somebody else has.
func mergeItems(chosen []string, change shown.Change) []string {
	was := shown.Items(change.Old)
	now := shown.Items(change.New)
	merged := slices.DeleteFunc(shown.Items(strings.Join(chosen, "\n")), func(item string) bool {
		return slices.Contains(was, item) && !slices.Contains(now, item)
	})
	for _, item := range now {
		if !slices.Contains(was, item) && !slices.Contains(merged, item) {
			merged = append(merged, item)
		}
	}
	return merged
}

// holds reports whether a field's inputs are as a value's text would fill them.
func (f *Form) holds(field shown.Field, text string) bool {
	if field.Kind == shown.KindFlag { // A browser sends nothing for an unticked box.
		return f.Bool(field.Name) == (text == "true")
	}
	for name, drawn := range inputs(field, text) {
		if strings.ReplaceAll(f.Get(name), "\r\n", "\n") != drawn[0] {
			return false
		}
	}
	return true
}

// inputs is what a value's text puts into a form.
func inputs(field shown.Field, text string) url.Values {
	n, err := strconv.ParseInt(text, 10, 64)
	switch {
	case field.Kind == shown.KindSecret, field.Kind == shown.KindTime:
		return nil
	case field.Kind == shown.KindList:
		return url.Values{field.Name: shown.Items(text)}
	case err != nil:
	case field.Kind == shown.KindDuration:
		return durationInputs(field.Name, time.Duration(n)*time.Second)
	case field.Kind == shown.KindBytes:
		text = strconv.FormatFloat(volume.ToMB(n), 'f', -1, 64)
	case field.Kind == shown.KindMoney:
		text = fmt.Sprintf("%d.%02d", n/100, n%100)
	}
	return url.Values{field.Name: {text}}
}

// ChangeSentence says what changed: "Price: ¥10.00 → ¥50.00".
func ChangeSentence(ctx context.Context, change shown.Change) string {
	label := T(ctx, "field."+change.Name)
	switch change.Kind {
	case shown.KindSecret:
		return T(ctx, "ui.labelled", label, T(ctx, "change.secret"))
	case shown.KindList:
		return T(ctx, "ui.labelled", label, listChange(ctx, change))
	default:
		return T(ctx, "change.from_to", label, valueText(ctx, change.Field, change.Old), valueText(ctx, change.Field, change.New))
	}
}

// ChangesSentence puts several changes on one line.
func ChangesSentence(ctx context.Context, changes []shown.Change) string {
	sentences := make([]string, len(changes))
	for i, change := range changes {
		sentences[i] = ChangeSentence(ctx, change)
	}
	return strings.Join(sentences, T(ctx, "change.separator"))
}

// listChange names only the items that came or went.
func listChange(ctx context.Context, change shown.Change) string {
	var parts []string
	note := func(key, list, other string) {
		items := slices.DeleteFunc(shown.Items(list), func(item string) bool { return slices.Contains(shown.Items(other), item) })
		if len(items) > 0 {
			parts = append(parts, T(ctx, key, valueText(ctx, change.Field, strings.Join(items, "\n"))))
		}
	}
	note("change.added", change.New, change.Old)
	note("change.removed", change.Old, change.New)
	return strings.Join(parts, T(ctx, "change.separator"))
}

func valueText(ctx context.Context, field shown.Field, text string) string {
	if text == "" {
		return Dash
	}
	n, _ := strconv.ParseInt(text, 10, 64) // Only the kinds that are numbers use it.
	switch field.Kind {
	case shown.KindWord, shown.KindList:
		items := shown.Items(text)
		for i, item := range items {
			if field.Prefix != "" {
				items[i] = T(ctx, field.Prefix+item)
			}
		}
		return strings.Join(items, T(ctx, "change.item_separator"))
	case shown.KindFlag:
		if text == "true" {
			return T(ctx, "ui.yes")
		}
		return T(ctx, "ui.no")
	case shown.KindNumber:
		return Number(n)
	case shown.KindBytes:
		return MB(n)
	case shown.KindMoney:
		return Money(n)
	case shown.KindDuration:
		return exactDuration(ctx, time.Duration(n)*time.Second)
	case shown.KindTime:
		return DateTime(ctx, time.Unix(n, 0))
	default:
		return strings.ReplaceAll(text, "\n", T(ctx, "change.item_separator"))
	}
}
