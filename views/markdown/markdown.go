// Package markdown reads a page of the manual as GitHub does, and writes it as HTML for the console.
package markdown

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"
)

// converter leaves raw HTML out. It aligns cells with an attribute, since the content policy forbids inline styles.
var converter = goldmark.New(goldmark.WithExtensions(
	extension.NewTable(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute)),
))

// Document is a parsed page.
type Document struct {
	Headings []Heading
	// Links has the pictures too.
	Links []Link
	// Prose is the text outside code. Markup that failed to parse shows in it.
	Prose string
	// RawHTML is set if there is any, which HTML would leave out.
	RawHTML bool

	source []byte
	root   ast.Node
}

// Heading is a title, or that of a section.
type Heading struct {
	Level int
	Text  string
	// Anchor is the one that GitHub gives it.
	Anchor string
	node   ast.Node
}

// Link is a link or a picture.
type Link struct {
	// Text is a picture's description.
	Text        string
	Destination string
	Picture     bool
	node        ast.Node
}

// Parse reads a page.
func Parse(source []byte) *Document {
	d := &Document{source: source, root: converter.Parser().Parse(text.NewReader(source))}
	var prose strings.Builder
	anchors := map[string]bool{}
	visit(d.root, func(node ast.Node) {
		switch node := node.(type) {
		case *ast.Heading:
			title := d.textOf(node)
			d.Headings = append(d.Headings, Heading{Level: node.Level, Text: title, Anchor: newAnchor(title, anchors), node: node})
		case *ast.Link:
			d.Links = append(d.Links, Link{Text: d.textOf(node), Destination: string(node.Destination), node: node})
		case *ast.Image:
			d.Links = append(d.Links, Link{Text: d.textOf(node), Destination: string(node.Destination), Picture: true, node: node})
		case *ast.RawHTML, *ast.HTMLBlock:
			d.RawHTML = true
		case *ast.Text:
			if node.Parent().Kind() != ast.KindCodeSpan {
				prose.Write(node.Value(source))
			}
		case *ast.Paragraph, *ast.TextBlock:
			prose.WriteByte('\n')
		}
	})
	d.Prose = prose.String()
	return d
}

func visit(node ast.Node, see func(ast.Node)) {
	see(node)
	for child := node.FirstChild(); child != nil; child = child.NextSibling() {
		visit(child, see)
	}
}

func (d *Document) textOf(parent ast.Node) string {
	var all strings.Builder
	visit(parent, func(node ast.Node) {
		if part, ok := node.(*ast.Text); ok {
			all.Write(part.Value(d.source))
		}
	})
	return all.String()
}

// newAnchor keeps the letters and digits of any script, and numbers a title that is taken.
func newAnchor(title string, taken map[string]bool) string {
	plain := strings.Map(func(r rune) rune {
		switch {
		case r == ' ' || r == '-':
			return '-'
		case r == '_' || unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark):
			return unicode.ToLower(r)
		default:
			return -1
		}
	}, title)
	anchor := plain
	for n := 1; taken[anchor]; n++ {
		anchor = plain + "-" + strconv.Itoa(n)
	}
	taken[anchor] = true
	return anchor
}
