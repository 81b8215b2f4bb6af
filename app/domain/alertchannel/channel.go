// Package alertchannel holds the channels through which people are told of alerts (告警渠道), the
// messages to each, and how those fare. The sending is in work/notify.
package alertchannel

import (
	"context"
	"database/sql"
	"errors"
	"fmt"

	"github.com/uptrace/bun"

	"simdesk/app/platform/fault"
)

// Service is what receives a channel's messages.
type Service string

// The services.
const (
	DingTalk Service = "dingtalk"
	WeCom    Service = "wecom"
	Feishu   Service = "feishu"
	Email    Service = "email"
	Webhook  Service = "webhook"
)

// Services lists every service.
var Services = []Service{DingTalk, WeCom, Feishu, Email, Webhook}

// Channel is one place to which messages go.
type Channel struct {
	bun.BaseModel `bun:"table:channels,alias:channel"`

	ID       int64 `bun:",pk,autoincrement"`
	Name     string
	Service  Service
	Language string
	Enabled  bool
	// Gone is set when the receiver had the channel switched off, until an admin saves it.
	Gone bool
	// Host is all that is shown of the address, since a robot's URL is its credential.
	Host string
	// Mail is nil unless the service is Email.
	Mail        *Mail `bun:"type:jsonb,nullzero"`
	Credentials []byte
}

// Security is how the connection to a mail server is protected.
type Security string

// The choices.
const (
	TLS         Security = "tls"
	StartTLS    Security = "starttls"
	Unencrypted Security = "none"
)

// Securities lists every choice.
var Securities = []Security{TLS, StartTLS, Unencrypted}

// Server is a mail server, and whom we sign in to it as.
type Server struct {
	Host     string   `json:"host"`
	Port     int64    `json:"port"`
	Security Security `json:"security"`
	// User is blank for a server that needs no sign-in.
	User string `json:"user"`
}

// Mail is how an e-mail channel sends, all but the password.
type Mail struct {
	Server
	From string   `json:"from"`
	To   []string `json:"to"`
}

// All returns every channel, by name.
func All(ctx context.Context, db bun.IDB) (channels []*Channel, err error) {
	if err := db.NewSelect().Model(&channels).Order("name").Scan(ctx); err != nil {
		return nil, fmt.Errorf("load the alert channels: %w", err)
	}
	return channels, nil
}

// Find returns one channel.
func Find(ctx context.Context, db bun.IDB, id int64) (*Channel, error) {
	return find(ctx, db.NewSelect(), id)
}

// Lock is Find for a transaction that changes the channel or its deliveries.
func Lock(ctx context.Context, tx bun.Tx, id int64) (*Channel, error) {
	return find(ctx, tx.NewSelect().For("no key update"), id)
}

// ErrUnknown is the refusal for a channel that does not exist.
var ErrUnknown = fault.NotFound("error.channel_unknown")

func find(ctx context.Context, query *bun.SelectQuery, id int64) (*Channel, error) {
	c := &Channel{ID: id}
	err := query.Model(c).WherePK().Scan(ctx)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, ErrUnknown
	}
	if err != nil {
		return nil, fmt.Errorf("load alert channel %d: %w", id, err)
	}
	return c, nil
}
