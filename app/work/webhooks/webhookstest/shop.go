// Package webhookstest stands in on loopback for a shop that receives events.
package webhookstest

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"

	standard "github.com/standard-webhooks/standard-webhooks/libraries/go"
)

// Shop checks each signature as a shop would, and keeps the messages that pass.
type Shop struct {
	URL string

	mu       sync.Mutex
	secret   string
	answer   func(http.Header, Message) (status int)
	messages []Message
}

// Message is a request that was signed correctly.
type Message struct {
	ID   string
	Type string
	Data json.RawMessage
	// Accepted is set if it was answered with success.
	Accepted bool
}

// New starts a shop, which refuses everything until it is told a secret.
func New(t testing.TB) *Shop {
	shop := new(Shop)
	server := httptest.NewServer(shop)
	t.Cleanup(server.Close)
	shop.URL = server.URL + "/events?key=marked-shop-token"
	return shop
}

// Trust sets the one secret that the shop knows.
func (s *Shop) Trust(secret string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.secret = secret
}

// Answer decides the status and header of each reply, until it is called with nil.
func (s *Shop) Answer(answer func(http.Header, Message) (status int)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.answer = answer
}

// Take returns the messages since it was last called.
func (s *Shop) Take() (messages []Message) {
	s.mu.Lock()
	defer s.mu.Unlock()
	messages = s.messages
	s.messages = nil
	return messages
}

func (s *Shop) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	body, _ := io.ReadAll(request.Body) // One that broke off fails the check.
	s.mu.Lock()
	defer s.mu.Unlock()
	message := Message{ID: request.Header.Get(standard.HeaderWebhookID)}
	verifier, err := standard.NewWebhook(s.secret)
	if err != nil || verifier.Verify(body, request.Header) != nil || json.Unmarshal(body, &message) != nil {
		w.WriteHeader(http.StatusUnauthorized)
		return
	}
	status := http.StatusNoContent
	if s.answer != nil {
		status = s.answer(w.Header(), message)
	}
	message.Accepted = status/100 == 2
	s.messages = append(s.messages, message)
	w.WriteHeader(status)
}
