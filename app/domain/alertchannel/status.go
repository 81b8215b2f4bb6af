package alertchannel

import (
	"context"
	"fmt"

	"github.com/uptrace/bun"
)

// stuckAttempts is how often a message may fail before that is more than a hiccup. They take just over a minute.
const stuckAttempts = 3

// OfAlerts is the condition that a delivery is not a test.
const OfAlerts = bun.Safe("digest <> '[]'")

// Status is a channel, with how its messages fare. A test says nothing of the alerts that wait, so the two are kept apart.
type Status struct {
	*Channel
	// Message is the oldest message of alerts that has failed and is still being tried, or else the latest
	// whose outcome is known. It is nil before the first.
	Message *Delivery
	// Test is the latest test, unless a message of alerts has followed it.
	Test *Delivery
}

// Failing reports whether alerts that are meant for the channel do not arrive, or not for everybody.
func (s Status) Failing() bool {
	return s.Gone || s.Enabled && s.Message != nil && s.Message.Failure != nil
}

// Stuck reports whether the channel is Failing, and the first retries have not cured it.
func (s Status) Stuck() bool {
	if !s.Failing() {
		return false
	}
	return s.Gone || s.Message.State != Pending || s.Message.Attempts >= stuckAttempts
}

// Statuses returns every channel's, by name.
func Statuses(ctx context.Context, db bun.IDB) ([]Status, error) {
	channels, err := All(ctx, db)
	if err != nil || len(channels) == 0 {
		return nil, err
	}
	var deliveries []*Delivery
	err = db.NewSelect().Model(&deliveries).Where(`id in (
		select unnest(array[
			coalesce(
				(select min(id) from deliveries where channel_id = channel.id and state = ?0 and failure is not null),
				(select max(id) from deliveries where channel_id = channel.id and ?1 and state not in (?0, ?2)),
				(select min(id) from deliveries where channel_id = channel.id and state = ?0)),
			(select id from (select id, digest from deliveries where channel_id = channel.id order by id desc limit 1) latest where not ?1)])
		from channels channel)`, Pending, OfAlerts, Cancelled).Scan(ctx)
	if err != nil {
		return nil, fmt.Errorf("read the channels' latest messages: %w", err)
	}
	statuses := make([]Status, len(channels))
	for i, c := range channels {
		statuses[i].Channel = c
		for _, d := range deliveries {
			switch {
			case d.ChannelID != c.ID:
			case d.Digest.IsTest():
				statuses[i].Test = d
			default:
				statuses[i].Message = d
			}
		}
	}
	return statuses, nil
}

// StatusOf returns one channel's.
func StatusOf(ctx context.Context, db bun.IDB, id int64) (Status, error) {
	statuses, err := Statuses(ctx, db)
	if err != nil {
		return Status{}, err
	}
	for _, s := range statuses {
		if s.ID == id {
			return s, nil
		}
	}
	return Status{}, ErrUnknown
}
