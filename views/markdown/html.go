package markdown

import (
	"fmt"
	"html"
	"image"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"
)

// scrollers let a wide table or listing scroll by itself, also by keyboard. Text that looks like these tags is escaped by then.
var scrollers = strings.NewReplacer(
	"<table>", `<div class="manual-table" tabindex="0"><table>`,
	"</table>", "</table></div>",
	"<pre>", `<pre tabindex="0">`,
)

// HTML writes the page, with whatever has been done to its headings and links.
func (d *Document) HTML() (string, error) {
	var page strings.Builder
	if err := converter.Renderer().Render(&page, d.source, d.root); err != nil {
		return "", fmt.Errorf("write Markdown as HTML: %w", err)
	}
	return scrollers.Replace(page.String()), nil
}

// Remove takes the heading out of the page.
func (h Heading) Remove() { h.node.Parent().RemoveChild(h.node.Parent(), h.node) }

// SetID lets an address lead to the heading.
func (h Heading) SetID(id string) { h.node.SetAttributeString("id", id) }

// AddID lets a second address lead to the heading.
func (h Heading) AddID(id string) {
	target := ast.NewString([]byte(`<span id="` + html.EscapeString(id) + `"></span>`))
	target.SetCode(true) // It is then written as it is.
	h.node.InsertBefore(h.node, h.node.FirstChild(), target)
}

// LeadTo gives a link another address.
func (l Link) LeadTo(address string) { l.node.(*ast.Link).Destination = []byte(address) }

// Download has a link fetch a file.
func (l Link) Download(address string) {
	l.LeadTo(address)
	l.node.SetAttributeString("download", "")
}

// Show gives a picture its address, and links it to itself for a small screen.
// With its size known, a section that was jumped to stays in place while pictures load.
func (l Link) Show(address string, size image.Config) {
	l.node.(*ast.Image).Destination = []byte(address)
	l.node.SetAttributeString("width", strconv.Itoa(size.Width))
	l.node.SetAttributeString("height", strconv.Itoa(size.Height))
	l.node.SetAttributeString("loading", "lazy")
	whole := ast.NewLink()
	whole.Destination = []byte(address)
	l.node.Parent().ReplaceChild(l.node.Parent(), l.node, whole)
	whole.AppendChild(whole, l.node)
}

// Unlink leaves only the text.
func (l Link) Unlink() {
	parent := l.node.Parent()
	for l.node.HasChildren() {
		parent.InsertBefore(parent, l.node, l.node.FirstChild())
	}
	parent.RemoveChild(parent, l.node)
}
