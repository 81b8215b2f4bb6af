package fleet

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/domain/customer"
	"simdesk/app/domain/oplog"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/store"
)

// A card or device carries up to MaxTags tags, each of up to MaxTagLength characters.
const (
	MaxTags      = 20
	MaxTagLength = 40
)

// tagSeparators divide the tags in one box or one cell.
const tagSeparators = ",，;；、"

// ErrTagsFull refuses one tag too many.
var ErrTagsFull = fault.Invalid("tag", "error.tags_full", strconv.Itoa(MaxTags))

// Tag (标签) is one label on one card or device. A device's tags are not its cards'.
type Tag struct {
	bun.BaseModel `bun:"table:tags,alias:tagging"`

	Name string `bun:"tag,pk"`
	// HolderID is the card's own id, even if it is in a device, or the device's.
	HolderID int64 `bun:",pk"`
	ByAgent  bool
}

// ParseTag returns one tag as it is stored.
func ParseTag(typed string) (string, error) {
	if strings.ContainsAny(typed, tagSeparators) {
		return "", fault.Invalid("tag", "error.one_tag")
	}
	return fault.RequiredLine("tag", typed, MaxTagLength)
}

// ParseTags returns the distinct tags in a list divided by commas or semicolons. It may be blank.
func ParseTags(typed string) (names []string, err error) {
	for part := range strings.FieldsFuncSeq(typed, func(r rune) bool { return strings.ContainsRune(tagSeparators, r) }) {
		name, err := fault.Line("tag", part, MaxTagLength)
		if err != nil {
			return nil, err
		}
		if name != "" && !slices.Contains(names, name) {
			names = append(names, name)
		}
		if len(names) > MaxTags {
			return nil, ErrTagsFull
		}
	}
	return names, nil
}

// TagsOf returns the tags of cards and devices, in order, by their ids.
func TagsOf(ctx context.Context, db bun.IDB, ids ...int64) (map[int64][]string, error) {
	var tags []*Tag
	err := db.NewSelect().Model(&tags).Where("holder_id = any(?)", store.IDs(ids)).Scan(ctx)
	if err != nil {
		return nil, fmt.Errorf("load the tags of %d cards or devices: %w", len(ids), err)
	}
	slices.SortFunc(tags, func(a, b *Tag) int { return strings.Compare(a.Name, b.Name) })
	byID := make(map[int64][]string)
	for _, tag := range tags {
		byID[tag.HolderID] = append(byID[tag.HolderID], tag.Name)
	}
	return byID, nil
}

// AddTags puts a typed list of tags on a card or device: all of them, or none.
func AddTags(ctx context.Context, db *store.DB, scope customer.Scope, actor oplog.Actor, id int64, typed string) error {
	names, err := ParseTags(typed)
	if err != nil {
		return err
	}
	if len(names) == 0 {
		return fault.Invalid("tag", "error.required")
	}
	tags := make([]*Tag, len(names))
	for i, name := range names {
		tags[i] = &Tag{HolderID: id, Name: name, ByAgent: !scope.IsEveryone()}
	}
	return db.Tx(ctx, func(tx bun.Tx) error {
		if err := lockInScope(ctx, tx, scope, id); err != nil {
			return err
		}
		refused, err := AddTagsIn(ctx, tx, actor, db.Clock.Now(), tags)
		if err == nil && len(refused) > 0 {
			return ErrTagsFull
		}
		return err
	})
}

// RemoveTag takes a tag off a card or device, if it is there.
func RemoveTag(ctx context.Context, db *store.DB, scope customer.Scope, actor oplog.Actor, id int64, typed string) error {
	name, err := ParseTag(typed)
	if err != nil {
		return err
	}
	return db.Tx(ctx, func(tx bun.Tx) error {
		if err := checkRemovable(ctx, tx, scope, id, name); err != nil {
			return err
		}
		return RemoveTagIn(ctx, tx, actor, db.Clock.Now(), name, []int64{id})
	})
}

// AddTagsIn stores and logs parsed tags as part of a larger change, passing over
// those that are already there. It returns those past MaxTags (ErrTagsFull).
func AddTagsIn(ctx context.Context, tx bun.Tx, actor oplog.Actor, now time.Time, tags []*Tag) (refused []*Tag, err error) {
	ids := make([]int64, len(tags))
	for i, tag := range tags {
		ids[i] = tag.HolderID
	}
	if err := lockHolders(ctx, tx, ids...); err != nil {
		return nil, err
	}
	carried, err := TagsOf(ctx, tx, ids...)
	if err != nil {
		return nil, err
	}
	var added []*Tag
	var entries []*oplog.Entry
	for _, tag := range tags {
		switch has := carried[tag.HolderID]; {
		case slices.Contains(has, tag.Name):
		case len(has) >= MaxTags:
			refused = append(refused, tag)
		default:
			carried[tag.HolderID] = append(has, tag.Name)
			added = append(added, tag)
			entries = append(entries, &oplog.Entry{At: now, Type: oplog.Tagged, SubjectID: tag.HolderID, Actor: actor, Target: tag.Name})
		}
	}
	if err := store.InsertAll(ctx, tx, added, ""); err != nil {
		return nil, err
	}
	return refused, Log(ctx, tx, entries...)
}

// RemoveTagIn takes a parsed tag off cards or devices as part of a larger change, and logs those that had it.
func RemoveTagIn(ctx context.Context, tx bun.Tx, actor oplog.Actor, now time.Time, name string, ids []int64) error {
	var had []int64
	err := tx.NewRaw("delete from tags where tag = ? and holder_id = any(?) returning holder_id", name, store.IDs(ids)).Scan(ctx, &had)
	if err != nil {
		return fmt.Errorf("remove a tag from %d cards or devices: %w", len(ids), err)
	}
	entries := make([]*oplog.Entry, len(had))
	for i, id := range had {
		entries[i] = &oplog.Entry{At: now, Type: oplog.Untagged, SubjectID: id, Actor: actor, Target: name}
	}
	return Log(ctx, tx, entries...)
}

// lockHolders takes holders in the order of their ids, as package engine does.
func lockHolders(ctx context.Context, tx bun.Tx, ids ...int64) error {
	if _, err := tx.ExecContext(ctx, "select from holders where id = any(?) order by id for no key update", store.IDs(ids)); err != nil {
		return fmt.Errorf("lock %d holders: %w", len(ids), err)
	}
	return nil
}
