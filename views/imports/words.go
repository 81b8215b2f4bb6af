// Package imports shows spreadsheets on their way in (导入): upload, preview and progress.
package imports

import (
	"slices"
	"strconv"
	"strings"

	"simdesk/app/work/importer"
	"simdesk/views/i18n"
	"simdesk/views/ui"
)

// Path is the address of an import's page.
func Path(id int64) string { return "/imports/" + strconv.FormatInt(id, 10) }

func header(l i18n.Language, column importer.Column) string {
	return l.T("import_column." + string(column))
}

// Words are those of a template, or of a file of bad rows.
func Words(l i18n.Language) importer.Words {
	return importer.Words{
		Header:        func(column importer.Column) string { return header(l, column) },
		ProblemHeader: l.T("imports.problem"),
		Problem:       func(row *importer.Row) string { return Problem(l, row) },
	}
}

// Problem is a bad row's line, column, value and cause, in one sentence.
func Problem(l i18n.Language, row *importer.Row) string {
	line := strconv.Itoa(row.Line)
	p := row.Problem
	switch {
	case p.Fault.Field == "":
		return l.T("imports.at_line", line, l.Fault(p.Fault))
	case p.Value == "":
		return l.T("imports.at_column", line, header(l, importer.Column(p.Fault.Field)), l.Fault(p.Fault))
	default:
		return l.T("imports.at_value", line, header(l, importer.Column(p.Fault.Field)), p.Value, l.Fault(p.Fault))
	}
}

// Notes say which columns were passed over, and how many hidden rows were not.
func Notes(l i18n.Language, notes importer.Notes) (sentences []string) {
	if len(notes.Ignored) > 0 {
		sentences = append(sentences, l.T("imports.ignored", strings.Join(notes.Ignored, ", ")))
	}
	if len(notes.Untitled) > 0 {
		sentences = append(sentences, l.T("imports.untitled", strings.Join(notes.Untitled, ", ")))
	}
	if notes.HiddenRows > 0 {
		sentences = append(sentences, l.T("imports.hidden_rows", notes.HiddenRows))
	}
	return sentences
}

// Figure is one count of a preview.
type Figure struct {
	Label string
	Count int64
	// list has the rows behind it, if any list does.
	list importer.List
	tone ui.Tone
}

// Figures sum a preview up, the holders that it would stop first.
func Figures(l i18n.Language, i *importer.Import) []Figure {
	s := i.Summary
	rest := []Figure{
		{l.T("imports.unchanged"), s.Unchanged, "", ui.Neutral},
		{l.T("import_list.bad"), i.Size(importer.BadRows), importer.BadRows, ui.Bad},
	}
	if s.Customers > 0 {
		rest = slices.Insert(rest, 0, Figure{l.T("customers.new_in_import"), s.Customers, "", ui.Neutral})
	}
	if s.Pools > 0 {
		rest = slices.Insert(rest, 0, Figure{l.T("pools.new_in_import"), s.Pools, "", ui.Neutral})
	}
	if i.Kind == importer.Cards {
		return slices.Concat([]Figure{
			{l.T("imports.new_cards"), s.New, importer.Sample, ui.Good},
			{l.T("imports.new_devices"), s.Devices, "", ui.Neutral},
			{l.T("imports.changed_cards"), s.Changed, importer.Changes, ui.Warning},
		}, rest)
	}
	if s.Waiting > 0 {
		rest = slices.Insert(rest, 0, Figure{l.T("imports.waiting"), s.Waiting, "", ui.Neutral})
	}
	return slices.Concat([]Figure{
		{l.T("imports.quota_cards"), s.QuotaCards, importer.OverLimit, ui.Bad},
		{l.T("imports.new_packages"), s.New, importer.Sample, ui.Good},
		{l.T("imports.adjusted"), s.Adjusted, importer.Changes, ui.Warning},
		{l.T("imports.ended"), s.Ended, "", ui.Neutral},
	}, rest)
}

// FirstList is the weightiest list that has rows.
func FirstList(i *importer.Import) importer.List {
	for _, list := range importer.Lists {
		if i.Size(list) > 0 {
			return list
		}
	}
	return importer.Sample
}
