package importer

import (
	"fmt"
	"slices"

	"simdesk/app/platform/fault"
	"simdesk/app/platform/store"
)

// Previewed is what a person confirmed for a row: something new, or these changes to a known card.
type Previewed struct {
	New     bool     `json:"new,omitzero"`
	Changes []Change `json:"changes,omitempty"`
}

// rememberPreview notes on each row that is to be written what the preview shows of it.
func (p *planner) rememberPreview() {
	changes := make(map[*Row][]Change)
	if p.Kind == Cards {
		for _, finding := range p.findings {
			if finding.List == Changes {
				changes[finding.Row] = finding.Changes
			}
		}
	}
	for _, row := range p.writes {
		row.Previewed = &Previewed{New: changes[row] == nil, Changes: changes[row]}
	}
}

// check refuses an edit that replaces what the preview did not show. With no preview yet, any edit passes.
func (shown *Previewed) check(edit *cardEdit) error {
	if shown == nil || edit.card.ID == 0 {
		return nil
	}
	for _, change := range edit.changes {
		switch {
		case shown.New:
			return fault.Conflict("error.added_since_preview").On(string(ICCID))
		case change.Column != Tags && !slices.Contains(shown.Changes, change): // A tag replaces nothing.
			return fault.Conflict("error.changed_since_preview").On(string(change.Column))
		}
	}
	return nil
}

// recountNew stops reporting as new the rows of a written part that were so only at the preview.
func (p *planner) recountNew(rows []*Row) error {
	written := make(map[*Row]bool, len(p.writes))
	for _, row := range p.writes {
		written[row] = true
	}
	var correction Summary
	var lines []int64
	for _, row := range rows {
		if row.Previewed == nil || !row.Previewed.New || written[row] {
			continue
		}
		lines = append(lines, int64(row.Line))
		correction.New--
		if isBad(row) {
			correction.Bad++
		} else {
			correction.Unchanged++
		}
	}
	if len(lines) == 0 {
		return nil
	}
	if err := p.correctSummary(correction, lines); err != nil {
		return fmt.Errorf("recount the new rows: %w", err)
	}
	return nil
}

func (p *planner) correctSummary(correction Summary, linesNotNew []int64) error {
	if err := addToSummary(p.ctx, p.db, p.ID, correction); err != nil {
		return err
	}
	_, err := p.db.NewDelete().Model((*Finding)(nil)).Where("import_id = ? and list = ? and line = any(?)", p.ID, Sample, store.IDs(linesNotNew)).Exec(p.ctx)
	return err
}
