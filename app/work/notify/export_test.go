package notify

import (
	"testing"

	"simdesk/app/domain/alertchannel"
)

// Mailbox gives tests outside the package a mail server with no sign-in.
type Mailbox struct{ server *mailServer }

func NewMailbox(t *testing.T) Mailbox { return Mailbox{newMailServer(t, alertchannel.Unencrypted)} }

// Mail is the way to it.
func (m Mailbox) Mail(to ...string) alertchannel.Mail {
	via := *m.server.via
	via.To = to
	return via
}

func (m Mailbox) Refuse(address, reply string) { m.server.refusals.Store(address, reply) }

func (m Mailbox) Accept(address string) { m.server.refusals.Delete(address) }

// Take returns the recipients of each letter since it was last called.
func (m Mailbox) Take() (letters [][]string) {
	for len(m.server.letters) > 0 {
		letters = append(letters, (<-m.server.letters).to)
	}
	return letters
}
