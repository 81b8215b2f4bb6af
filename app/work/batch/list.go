package batch

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/uptrace/bun"
	"github.com/uptrace/bun/dialect/pgdialect"

	"simdesk/app/domain/customer"
	"simdesk/app/domain/fleet"
	"simdesk/app/platform/fault"
)

// MaxList is the most entries in a list. A filter has no limit.
const MaxList = 100_000

// maxEntry is how much of an entry that names no card is kept.
const maxEntry = 64

var (
	errListEmpty   = fault.Invalid("iccids", "error.required")
	errListTooLong = fault.New(fault.CodeTooLarge, "error.list_too_long", strconv.Itoa(MaxList)).On("iccids")
	errNoneKnown   = fault.NotFound("error.no_card_known").On("iccids")
)

// Split cuts pasted text into entries, less their quotes. It stops one past MaxList, which is enough to be refused.
func Split(pasted string) (entries []string) {
	separator := func(r rune) bool { return strings.ContainsRune("\r\n\t,;|，；、", r) }
	for piece := range strings.FieldsFuncSeq(pasted, separator) {
		// Spaces part whole entries, but also stand between the groups of one number.
		words := strings.Fields(fleet.CloseUpRanges(piece))
		if len(words) > 1 && !slices.ContainsFunc(words, isICCID) && !slices.ContainsFunc(words, isRange) && !allPhoneNumbers(words) {
			words = []string{strings.TrimSpace(piece)}
		}
		entries = appendUnquoted(entries, words...)
		if len(entries) > MaxList {
			return entries[:MaxList+1]
		}
	}
	return entries
}

// unquoted drops the quotes that people put round a number to keep Excel from rounding it.
func unquoted(entry string) string {
	return strings.Trim(strings.TrimSpace(entry), "='\"`‘’“”")
}

// appendUnquoted passes over a lone quotation mark, which is left when a quoted cell ends in a tab, as those of our CSV do.
func appendUnquoted(entries []string, words ...string) []string {
	for _, word := range words {
		if entry := unquoted(word); entry != "" {
			entries = append(entries, entry)
		}
	}
	return entries
}

func isICCID(entry string) bool {
	_, err := fleet.ParseICCID(unquoted(entry))
	return err == nil
}

func isRange(entry string) bool { return fleet.IsRange(unquoted(entry)) }

func allPhoneNumbers(words []string) bool {
	return !slices.ContainsFunc(words, func(word string) bool { return !fleet.IsPhoneNumber(unquoted(word)) })
}

// parseEntries returns the ICCIDs that a request's entries stand for, or why one stands for none.
func parseEntries(ctx context.Context, db bun.IDB, scope customer.Scope, request Request) ([]fleet.Listed, error) {
	given := fleet.List{Entries: make([]string, len(request.ICCIDs)), Endings: request.Endings}
	for i, entry := range request.ICCIDs {
		given.Entries[i] = unquoted(entry)
	}
	parsed, err := given.Resolve(ctx, db, scope, MaxList)
	if len(parsed) > MaxList {
		return nil, errListTooLong
	}
	return parsed, err
}

// list is a list's entries, looked up.
type list struct {
	// items has each distinct entry once. Those that name no card have already failed.
	items []*Item
	known int64
	// iccids has the ICCID of each card that is named.
	iccids  map[int64]string
	repeats []string
}

func readList(ctx context.Context, db bun.IDB, scope customer.Scope, request Request) (*list, error) {
	parsed, err := parseEntries(ctx, db, scope, request)
	if err != nil {
		return nil, err
	}
	l := &list{iccids: make(map[int64]string)}
	byEntry := make(map[string]*Item, len(parsed))
	var iccids []string
	for _, entry := range parsed {
		iccid := entry.ICCID
		item := &Item{Position: int64(len(l.items)) + 1, Entry: iccid, Status: Failed, Fault: fault.NotFound("error.card_unknown", iccid)}
		if entry.Refusal != nil {
			item.Entry = printable(entry.Entry)
			item.Fault = entry.Refusal
		}
		if byEntry[item.Entry] != nil {
			l.repeats = append(l.repeats, item.Entry)
			continue
		}
		byEntry[item.Entry] = item
		l.items = append(l.items, item)
		if entry.Refusal == nil {
			iccids = append(iccids, iccid)
		}
	}

	var cards []*fleet.Card
	err = db.NewSelect().Model(&cards).Column("id", "account_id", "iccid").Where("iccid = any(?::text[])", pgdialect.Array(iccids)).
		Where("?", scope.Covers("customer_id + 0")).Scan(ctx)
	for _, card := range cards {
		item := byEntry[card.ICCID]
		l.iccids[card.ID] = card.ICCID
		item.CardID = card.ID
		item.AccountID = card.AccountID
		item.Status = Waiting
		item.Entry = ""
		item.Fault = nil
	}
	l.known = int64(len(cards))
	return l, err
}

// printable is an entry as it can be stored and shown.
func printable(entry string) string {
	shown := make([]rune, 0, maxEntry)
	for _, r := range strings.TrimSpace(entry) {
		if len(shown) == maxEntry {
			return string(shown) + "…"
		}
		if unicode.IsControl(r) {
			r = unicode.ReplacementChar
		}
		shown = append(shown, r)
	}
	if len(shown) == 0 {
		return `""`
	}
	return string(shown)
}
