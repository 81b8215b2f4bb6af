package webhooks

import (
	"context"
	"crypto/rand"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/domain/oplog"
	"simdesk/app/domain/webhook"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/shown"
)

// SecretOverlap is how long, in real time, a secret that was replaced still signs beside the new one.
const SecretOverlap = 24 * time.Hour

// credentials are what a subscription keeps encrypted.
type credentials struct {
	URL       string `json:"url"`
	Secret    string `json:"secret"`
	OldSecret string `json:"old_secret,omitempty"`
	// OldUntil is in Unix seconds.
	OldUntil int64 `json:"old_until,omitempty"`
}

func (c credentials) secrets(now time.Time) []string {
	if now.Unix() < c.OldUntil {
		return []string{c.Secret, c.OldSecret}
	}
	return []string{c.Secret}
}

// open returns blank credentials for a new subscription, and for one whose encryption key was lost.
func (s *Sender) open(sub *webhook.Subscription) (login credentials) {
	plain, err := s.Channels.Box.Open(sub.Credentials)
	if err != nil || json.Unmarshal(plain, &login) != nil {
		return credentials{}
	}
	return login
}

// seal leaves credentials that are unchanged, since sealing them again would pass for a change.
func (s *Sender) seal(sub *webhook.Subscription, login credentials) error {
	if login == s.open(sub) {
		return nil
	}
	plain, err := json.Marshal(login)
	if err != nil {
		return fmt.Errorf("encode a subscription's credentials: %w", err)
	}
	sub.Credentials = s.Channels.Box.Seal(plain)
	return nil
}

func newSecret() string {
	key := make([]byte, 32)
	rand.Read(key)
	return "whsec_" + base64.StdEncoding.EncodeToString(key)
}

// ReplaceSecret returns a new signing secret, which cannot be read again.
func (s *Sender) ReplaceSecret(ctx context.Context, actor oplog.Actor, id int64) (string, error) {
	secret := newSecret()
	return secret, s.change(ctx, actor, id, oplog.WebhookSecretReplaced, func(_ bun.Tx, sub *webhook.Subscription, _ *oplog.Entry) error {
		if err := shown.Check(ctx, sub.Shown()); err != nil {
			return err
		}
		was := s.open(sub)
		if was.URL == "" {
			return fault.Conflict("error.webhook_unreadable")
		}
		return s.seal(sub, credentials{URL: was.URL, Secret: secret, OldSecret: was.Secret, OldUntil: time.Now().Add(SecretOverlap).Unix()})
	})
}
