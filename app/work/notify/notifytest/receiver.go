// Package notifytest stands in on loopback for the services that receive alerts over HTTP.
package notifytest

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"strconv"
	"sync"
	"testing"
	"time"

	webhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"simdesk/app/domain/alert"
	"simdesk/app/domain/alertchannel"
	"simdesk/app/work/notify"
)

// What a Receiver requires in the URL, and signatures to be made with. Tests look for both where they must not be.
const (
	Token  = "marked-robot-token"
	Secret = "whsec_bWFya2VkLXNpZ25pbmctc2VjcmV0LTEyMw=="
)

// Receiver checks each request as its service would, and keeps those that pass.
type Receiver struct {
	URL     string
	service alertchannel.Service

	mu       sync.Mutex
	messages []Message
	answer   http.HandlerFunc
}

// Message is a request that was signed correctly, whatever it was answered.
type Message struct {
	// ID is a webhook's.
	ID   string
	Text string
	Body []byte
}

// New starts a receiver.
func New(t testing.TB, service alertchannel.Service) *Receiver {
	r := &Receiver{service: service}
	server := httptest.NewServer(r)
	t.Cleanup(server.Close)
	r.URL = server.URL + "/send?key=" + Token
	return r
}

// Draft describes an English channel to the receiver that hears of every kind.
func (r *Receiver) Draft() notify.Draft {
	return notify.Draft{Name: string(r.service), Service: r.service, Language: "en", Enabled: true, Kinds: alert.Kinds, URL: r.URL, Secret: Secret}
}

// Answer replaces the reply to correct requests, until it is called with nil.
func (r *Receiver) Answer(answer http.HandlerFunc) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.answer = answer
}

// Take returns the messages since it was last called.
func (r *Receiver) Take() (messages []Message) {
	r.mu.Lock()
	defer r.mu.Unlock()
	messages = r.messages
	r.messages = nil
	return messages
}

func (r *Receiver) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	body, _ := io.ReadAll(request.Body) // One that broke off fails the check.
	text, genuine := r.check(request, body)
	var code int
	if genuine && request.URL.Query().Get("key") == Token {
		r.mu.Lock()
		r.messages = append(r.messages, Message{ID: request.Header.Get("webhook-id"), Text: text, Body: body})
		answer := r.answer
		r.mu.Unlock()
		if answer != nil {
			answer(w, request)
			return
		}
	} else {
		code = map[alertchannel.Service]int{alertchannel.DingTalk: 310000, alertchannel.WeCom: 93000, alertchannel.Feishu: 19021, alertchannel.Webhook: http.StatusUnauthorized}[r.service]
	}
	switch r.service {
	case alertchannel.Webhook:
		w.WriteHeader(max(code, http.StatusNoContent))
	case alertchannel.Feishu:
		_ = json.NewEncoder(w).Encode(map[string]int{"code": code})
	default:
		_ = json.NewEncoder(w).Encode(map[string]int{"errcode": code})
	}
}

func (r *Receiver) check(request *http.Request, body []byte) (text string, genuine bool) {
	var sent struct {
		Timestamp, Sign string
		Text            struct{ Content string }
		Content, Data   struct{ Text string }
	}
	if json.Unmarshal(body, &sent) != nil {
		return "", false
	}
	switch r.service {
	case alertchannel.Webhook:
		verifier, err := webhooks.NewWebhook(Secret)
		return sent.Data.Text, err == nil && verifier.Verify(body, request.Header) == nil
	case alertchannel.DingTalk:
		query := request.URL.Query()
		stamp := query.Get("timestamp")
		return sent.Text.Content, fresh(stamp, time.Millisecond) && signs(query.Get("sign"), Secret, stamp+"\n"+Secret)
	case alertchannel.Feishu:
		return sent.Content.Text, fresh(sent.Timestamp, time.Second) && signs(sent.Sign, sent.Timestamp+"\n"+Secret, "")
	default:
		return sent.Text.Content, len(sent.Text.Content) <= 2048
	}
}

func fresh(stamp string, unit time.Duration) bool {
	n, err := strconv.ParseInt(stamp, 10, 64)
	return err == nil && time.Since(time.Unix(0, n*int64(unit))).Abs() < time.Hour
}

func signs(signature, key, text string) bool {
	given, err := base64.StdEncoding.DecodeString(signature)
	mac := hmac.New(sha256.New, []byte(key))
	mac.Write([]byte(text))
	return err == nil && hmac.Equal(given, mac.Sum(nil))
}
