package notify

import (
	"context"
	"net/http"
	"strconv"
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

func webhookHeader(secret, id string, now time.Time, body []byte) (http.Header, error) {
	signer, err := webhooks.NewWebhook(secret)
	if err != nil {
		return nil, err
	}
	signature, err := signer.Sign(id, now, body)
	header := http.Header{}
	header.Set(webhooks.HeaderWebhookID, id)
	header.Set(webhooks.HeaderWebhookTimestamp, strconv.FormatInt(now.Unix(), 10))
	header.Set(webhooks.HeaderWebhookSignature, signature)
	return header, err
}

func (r Reach) callWebhook(ctx context.Context, login credentials, m message) *alertchannel.Failure {
	body := webhookBody(m)
	header, err := webhookHeader(login.Secret, m.id, time.Now(), body)
	if err != nil {
		return &alertchannel.Failure{Reason: alertchannel.Unreadable, Final: true}
	}
	_, failure := r.post(ctx, login.URL, header, body)
	return failure
}
