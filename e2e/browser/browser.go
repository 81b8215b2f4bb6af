// Package browser drives the console in headless Chromium.
package browser

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/require"
)

// patience only ends a test that is stuck. It measures nothing.
const patience = 2 * time.Minute

// Browser is one tab. A step that cannot be done fails the test.
type Browser struct {
	t    *testing.T
	ctx  context.Context
	base string
}

// Open starts Chromium for the site at base, in English unless an option says otherwise. A script's error or a
// breach of the content policy fails the test.
func Open(t *testing.T, base string, options ...chromedp.ExecAllocatorOption) *Browser {
	t.Helper()
	// The browser outlives the test's context, to be closed in order.
	allocator, stop := chromedp.NewExecAllocator(context.WithoutCancel(t.Context()), append(launchOptions(), options...)...)
	t.Cleanup(stop)
	ctx, closeTab := chromedp.NewContext(allocator)
	t.Cleanup(closeTab)
	require.NoError(t, chromedp.Do(ctx), "start Chromium: install it, or set SIMDESK_TEST_BROWSER")

	listening, stopListening := context.WithCancel(ctx)
	messages := chromedp.Console(listening)
	done := make(chan struct{})
	go func() {
		defer close(done)
		for message, err := range messages {
			if err == nil && isPageError(message) {
				t.Errorf("browser console: %s", message)
			}
		}
	}()
	t.Cleanup(func() { stopListening(); <-done })

	b := &Browser{t: t, ctx: ctx, base: base}
	b.Resize(Desktop)
	return b
}

// isPageError leaves out the browser's own notes of an answer's status: a refused form is a 422.
func isPageError(message chromedp.ConsoleMessage) bool {
	return message.Source != "network" && (message.IsException() || message.Type == "error")
}

// Do runs chromedp's own actions.
func (b *Browser) Do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	run(b, chromedp.Steps(steps...))
}

// Eval returns the value of a JavaScript expression, awaited.
func Eval[T any](b *Browser, expression string) T {
	b.t.Helper()
	return run(b, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
}

func run[T any](b *Browser, action chromedp.Action[T]) T {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	result, err := chromedp.Run(ctx, action)
	require.NoError(b.t, err)
	return result
}

// Visit loads a path.
func (b *Browser) Visit(path string) {
	b.t.Helper()
	b.Do(chromedp.Navigate(b.base + path))
}

// SignIn goes through the sign-in page.
func (b *Browser) SignIn(name, password string) {
	b.t.Helper()
	b.Visit("/sign-in")
	b.Fill("name", name)
	b.Fill("password", password)
	b.Click(`form[action="/sign-in"] [type=submit]`)
	b.Wait(`document.getElementById("menu")`)
}

// Wait waits for a JavaScript expression to be true on a loaded page, across navigations.
func (b *Browser) Wait(expression string) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	for ctx.Err() == nil {
		// It fails while one page gives way to the next.
		met, err := chromedp.Run(ctx, chromedp.Evaluate[bool](`document.readyState === "complete" && Boolean(`+expression+`)`))
		if err == nil && met {
			return
		}
		time.Sleep(25 * time.Millisecond)
	}
	b.t.Fatalf("waited in vain for %s\nThe page says:\n%s", expression, Eval[string](b, "document.body.innerText"))
}

// WaitText waits until the page shows text.
func (b *Browser) WaitText(text string) {
	b.t.Helper()
	b.Wait("document.body.innerText.includes(" + quote(text) + ")")
}

// Text returns what the first visible match of a selector shows.
func (b *Browser) Text(selector string) string {
	b.t.Helper()
	return Eval[string](b, b.find(selector, "true")+".innerText.trim()")
}

// Click clicks the first visible match of a selector.
func (b *Browser) Click(selector string) {
	b.t.Helper()
	b.click(b.find(selector, "true"))
}

// Press clicks the button, link or label that says text.
func (b *Browser) Press(text string) {
	b.t.Helper()
	b.click(b.find("button, a, summary, label, .form-check-label", fmt.Sprintf("[e.innerText.trim(), e.ariaLabel].includes(%s)", quote(text))))
}

// Fill sets the input, textarea or select that has a name.
func (b *Browser) Fill(name, value string) {
	b.t.Helper()
	Eval[bool](b, fmt.Sprintf(`(e => {
		e.focus();
		e.value = %s;
		return ["input", "change"].every(type => e.dispatchEvent(new Event(type, {bubbles: true})));
	})(%s)`, quote(value), b.find("[name="+quote(name)+"]", "true")))
}

// Type enters characters wherever the focus is.
func (b *Browser) Type(keys string) {
	b.t.Helper()
	// chromedp.KeyEvent would enter a character even after a listener had cancelled its key.
	for key := range strings.SplitSeq(keys, "") {
		_, err := chromedp.Call(b.ctx, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: input.DispatchKeyEventTypeKeyDown, Key: key, Text: key})
		require.NoError(b.t, err)
	}
}

// find waits for an element that a person could reach, and returns an expression for it.
func (b *Browser) find(selector, condition string) string {
	b.t.Helper()
	element := fmt.Sprintf(`[...(document.querySelector("dialog[open]") ?? document).querySelectorAll(%s)].find(e => e.checkVisibility() && %s)`,
		quote(selector), condition)
	b.Wait(element)
	return element
}

// aim returns where an element is. If it moves away from under the next click, that is swallowed and noted in window.missedClick.
const aim = `(e => {
	e.scrollIntoView({block: "center", inline: "center", behavior: "instant"});
	window.missedClick = false;
	const placed = e.getClientRects()[0];
	window.addEventListener("click", event => {
		const now = e.getClientRects()[0];
		const hasMoved = e.isConnected && now && (now.x !== placed.x || now.y !== placed.y);
		if (hasMoved && !e.contains(event.target)) {
			event.preventDefault();
			event.stopImmediatePropagation();
			window.missedClick = true;
		}
	}, {capture: true, once: true});
	return [placed.x + placed.width / 2, placed.y + placed.height / 2];
})`

// click aims again, as a person would, if a part of the page that refreshes itself has just moved the element.
func (b *Browser) click(element string) {
	b.t.Helper()
	for {
		at := Eval[[]float64](b, aim+"("+element+")")
		b.Do(chromedp.MouseClickXY(at[0], at[1]))
		// This fails where the click has led to another page.
		missed, err := chromedp.Run(b.ctx, chromedp.Evaluate[bool]("window.missedClick === true"))
		if err != nil || !missed {
			return
		}
	}
}

func quote(text string) string {
	quoted, _ := json.Marshal(text) // A string always encodes.
	return string(quoted)
}
