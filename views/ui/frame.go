// Package ui is the console's layout and shared components. Components take
// text that is already translated, never a key.
package ui

import (
	"context"
	"net/url"
	"time"

	"simdesk/app/domain/staff"
	"simdesk/views/i18n"
)

// Frame is what every view may know about the request.
type Frame struct {
	// User is nil when nobody is signed in.
	User *staff.User
	// URL is the address of the page, also while a fragment of it is drawn.
	URL *url.URL
	// Now is the business time, in the business zone.
	Now time.Time
	// Refused is set when the page shows a form's error.
	Refused bool
	// Posted is set when the page answers a form, so that its own address cannot be loaded again.
	Posted bool
	// HelpURL leads to the manual's section on this page. It is blank where there is none.
	HelpURL string
	// Opens reports whether there is a page at a path, and the user may see it.
	Opens func(path string) bool
	// Posts reports whether the user may send a form to a path.
	Posts func(path string) bool
	// Only the layout calls these two, so a fragment runs no query for banners
	// and uses up no message.
	Banners     func() []Banner
	TakeFlashes func() []Flash
}

type frameKey struct{}

// With returns the context in which views are drawn.
func With(ctx context.Context, frame *Frame) context.Context {
	return context.WithValue(ctx, frameKey{}, frame)
}

func frameOf(ctx context.Context) *Frame { return ctx.Value(frameKey{}).(*Frame) }

// T translates into the request's language.
func T(ctx context.Context, key string, args ...any) string { return i18n.From(ctx).T(key, args...) }

// Now is the business time.
func Now(ctx context.Context) time.Time { return frameOf(ctx).Now }

// Can reports whether the user has a role. It is for hiding controls: routes do the enforcing.
func Can(ctx context.Context, least staff.Role) bool {
	user := frameOf(ctx).User
	return user != nil && user.Role.AtLeast(least)
}

// ForStaff reports whether the user is one of our own staff. Agents must never see costs, carrier accounts or staff's notes.
func ForStaff(ctx context.Context) bool {
	user := frameOf(ctx).User
	return user != nil && !user.IsAgent()
}

// ForAgent reports whether the user is a customer's agent.
func ForAgent(ctx context.Context) bool {
	user := frameOf(ctx).User
	return user != nil && user.IsAgent()
}

// KeyFor picks the sentence for our staff, or the one for agents.
func KeyFor(ctx context.Context, staffKey, agentKey string) string {
	if ForAgent(ctx) {
		return agentKey
	}
	return staffKey
}

// Opens reports whether an address is that of a page which the user may see.
func Opens(ctx context.Context, address string) bool { return Link{URL: address}.opens(ctx) }

// Posts reports whether the user may send a form to a path.
func Posts(ctx context.Context, path string) bool { return frameOf(ctx).Posts(path) }

// Tone is the colour of a status. It always goes with a word.
type Tone int

// The tones.
const (
	Neutral Tone = iota
	Info
	Good
	Warning
	Bad
)

func (t Tone) class() string {
	return [...]string{"tone-neutral", "tone-info", "tone-good", "tone-warning", "tone-bad"}[t]
}

func (t Tone) icon() string {
	return [...]string{"info-circle", "info-circle", "circle-check", "alert-triangle", "alert-octagon"}[t]
}

// Link is a text and where it leads.
type Link struct{ Text, URL string }

// opens reports whether the link leads to a page that the user may see.
func (l Link) opens(ctx context.Context) bool {
	target, err := url.Parse(l.URL)
	return err == nil && l.URL != "" && frameOf(ctx).Opens(target.Path)
}

// Flash is the message that follows a redirect.
type Flash struct {
	Tone Tone
	Text string
}

// Banner is a line at the top of every page.
type Banner struct {
	Tone Tone
	Text string
	// Link is optional.
	Link    Link
	sandbox bool
}

// SandboxBanner is the one banner that looks like no other.
func SandboxBanner(ctx context.Context) Banner {
	return Banner{Text: T(ctx, "ui.sandbox"), Link: Link{T(ctx, "ui.sandbox_controls"), "/sandbox"}, sandbox: true}
}
