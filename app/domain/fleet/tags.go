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
	// Agents see only the tags that are ByAgent. One that is also ByStaff outlasts their removing it.
	ByAgent, ByStaff bool
}

// NewTag returns a parsed tag as whoever has a scope sets it.
func NewTag(scope customer.Scope, holderID int64, name string) *Tag {
	return &Tag{HolderID: holderID, Name: name, ByAgent: !scope.IsEveryone(), ByStaff: scope.IsEveryone()}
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

// TagsOf returns the tags that a scope sees of cards and devices, in order, by their ids.
func TagsOf(ctx context.Context, db bun.IDB, scope customer.Scope, ids ...int64) (map[int64][]string, error) {
	tags, err := loadTags(ctx, db, scope, ids)
	slices.SortFunc(tags, func(a, b *Tag) int { return strings.Compare(a.Name, b.Name) })
	byID := make(map[int64][]string)
	for _, tag := range tags {
		byID[tag.HolderID] = append(byID[tag.HolderID], tag.Name)
	}
	return byID, err
}

func loadTags(ctx context.Context, db bun.IDB, scope customer.Scope, ids []int64) (tags []*Tag, err error) {
	if err := db.NewSelect().Model(&tags).Where("holder_id = any(?) and ?", store.IDs(ids), TagIsSeenBy(scope)).Scan(ctx); err != nil {
		return nil, fmt.Errorf("load the tags of %d cards or devices: %w", len(ids), err)
	}
	return tags, nil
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
		tags[i] = NewTag(scope, id, name)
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
		if err := lockInScope(ctx, tx, scope, id); err != nil {
			return err
		}
		removed, err := deleteTag(ctx, tx, scope, id, name)
		if err != nil {
			return err
		}
		return logTags(ctx, tx, oplog.Entry{At: db.Clock.Now(), Type: oplog.Untagged, Actor: actor}, removed)
	})
}

// deleteTag returns the tag if the scope saw it.
func deleteTag(ctx context.Context, tx bun.Tx, scope customer.Scope, id int64, name string) (removed []*Tag, err error) {
	query := "delete from tags where tag = ?0 and holder_id = ?1 returning *"
	if !scope.IsEveryone() {
		query = `with hidden as (update tags set by_agent = false where tag = ?0 and holder_id = ?1 and by_agent and by_staff returning *),
			deleted as (delete from tags where tag = ?0 and holder_id = ?1 and not by_staff returning *)
			select tag, holder_id, true as by_agent from (table hidden union all table deleted) removed`
	}
	if err := tx.NewRaw(query, name, id).Scan(ctx, &removed); err != nil {
		return nil, fmt.Errorf("remove a tag from %d: %w", id, err)
	}
	return removed, nil
}

// AddTagsIn stores and logs parsed tags as part of a larger change, passing over
// those that the same side has already set. It returns those past MaxTags (ErrTagsFull).
func AddTagsIn(ctx context.Context, tx bun.Tx, actor oplog.Actor, now time.Time, tags []*Tag) (refused []*Tag, err error) {
	ids := make([]int64, len(tags))
	for i, tag := range tags {
		ids[i] = tag.HolderID
	}
	if err := lockHolders(ctx, tx, ids...); err != nil {
		return nil, err
	}
	stored, err := loadTags(ctx, tx, customer.Everyone, ids)
	if err != nil {
		return nil, err
	}
	carried := make(map[int64][]*Tag)
	for _, tag := range stored {
		carried[tag.HolderID] = append(carried[tag.HolderID], tag)
	}
	var added []*Tag
	for _, tag := range tags {
		has := carried[tag.HolderID]
		switch {
		case slices.ContainsFunc(has, tag.isIn):
		case len(has) >= MaxTags && !slices.ContainsFunc(has, func(other *Tag) bool { return other.Name == tag.Name }):
			refused = append(refused, tag)
		default:
			carried[tag.HolderID] = append(has, tag)
			added = append(added, tag)
		}
	}
	err = store.InsertAll(ctx, tx, added, `on conflict (tag, holder_id)
		do update set by_agent = tags.by_agent or excluded.by_agent, by_staff = tags.by_staff or excluded.by_staff`)
	if err != nil {
		return nil, err
	}
	return refused, logTags(ctx, tx, oplog.Entry{At: now, Type: oplog.Tagged, Actor: actor}, added)
}

// lockHolders takes holders in the order of their ids, as package engine does.
func lockHolders(ctx context.Context, tx bun.Tx, ids ...int64) error {
	if _, err := tx.ExecContext(ctx, "select from holders where id = any(?) order by id for no key update", store.IDs(ids)); err != nil {
		return fmt.Errorf("lock %d holders: %w", len(ids), err)
	}
	return nil
}
