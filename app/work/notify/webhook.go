package notify

import (
	"context"
	"net/http"
	"strconv"
	"strings"
	"time"

	webhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"simdesk/app/domain/alertchannel"
)

// maxWebhookBody is the size that Standard Webhooks advises staying under.
const maxWebhookBody = 20_000

// event is a webhook's body.
type event struct {
	Type      string    `json:"type"`
	Timestamp time.Time `json:"timestamp"`
	Data      struct {
		Subject string               `json:"subject"`
		Text    string               `json:"text"`
		Groups  []alertchannel.Group `json:"groups"`
	} `json:"data"`
}

// webhookBody is the message with as many examples as fit.
func webhookBody(m message) (body []byte) {
	e := event{Type: "alerts.digest", Timestamp: m.createdAt}
	if m.digest.IsTest() {
		e.Type = "alerts.test"
	}
	for examples := maxExamples; examples >= 0; examples-- {
		e.Data.Groups = m.digest.WithExamples(examples)
		e.Data.Subject, e.Data.Text = m.word(m.language, e.Data.Groups)
		body = encode(e)
		if len(body) <= maxWebhookBody {
			break
		}
	}
	return body
}

// SignedHeader is the header of one attempt at a Standard Webhooks message, with a signature by each secret.
func SignedHeader(id string, now time.Time, body []byte, secrets ...string) (http.Header, error) {
	signatures := make([]string, len(secrets))
	for i, secret := range secrets {
		signer, err := webhooks.NewWebhook(secret)
		if err != nil {
			return nil, err
		}
		if signatures[i], err = signer.Sign(id, now, body); err != nil {
			return nil, err
		}
	}
	header := http.Header{}
	header.Set(webhooks.HeaderWebhookID, id)
	header.Set(webhooks.HeaderWebhookTimestamp, strconv.FormatInt(now.Unix(), 10))
	header.Set(webhooks.HeaderWebhookSignature, strings.Join(signatures, " "))
	return header, nil
}

func (r Reach) callWebhook(ctx context.Context, login credentials, m message) *alertchannel.Failure {
	body := webhookBody(m)
	header, err := SignedHeader(m.id, time.Now(), body, login.Secret)
	if err != nil {
		return &alertchannel.Failure{Reason: alertchannel.Unreadable, Final: true}
	}
	_, failure := r.post(ctx, login.URL, header, body)
	return failure
}
