package manual

import (
	"fmt"
	"image/png"
	"io/fs"
	"net/url"
	"slices"
	"strings"

	"simdesk/views/i18n"
	"simdesk/views/markdown"
)

// layoutIDs are taken by the console's frame around every page.
var layoutIDs = []string{"heading", "help", "main", "menu", "pause", "search", "trouble"}

// idOf is the id in the console of the heading that has an anchor.
func idOf(anchor string) string {
	if slices.Contains(layoutIDs, anchor) {
		return anchor + "-section"
	}
	return anchor
}

// address leads to a page, and to a heading unless the anchor is blank.
func address(name, anchor string) string {
	return (&url.URL{Path: Path + "/" + name, Fragment: idOf(anchor)}).String()
}

// render makes the page of one of an edition's documents.
func (e *Edition) render(file string, documents map[string]*markdown.Document) (page *Page, err error) {
	page = &Page{Name: nameOf(file), Language: i18n.English}
	translation := documents[chineseFolder+file]
	if strings.HasPrefix(file, chineseFolder) {
		page.Language = i18n.Chinese
		translation = documents[page.Name+pageSuffix]
	}
	document := documents[file]
	page.takeHeadings(document.Headings)
	if translation != nil {
		addTranslatedIDs(document.Headings, translation.Headings)
	}
	for _, link := range document.Links {
		if err := e.resolve(link, file, documents); err != nil {
			return nil, err
		}
	}
	page.HTML, err = document.HTML()
	return page, err
}

// takeHeadings moves the title out of the text, since the layout draws it.
func (p *Page) takeHeadings(headings []markdown.Heading) {
	for _, heading := range headings {
		heading.SetID(idOf(heading.Anchor))
		switch heading.Level {
		case 1:
			p.Title = heading.Text
			heading.Remove()
		case 2, 3:
			p.Contents = append(p.Contents, Entry{Title: heading.Text, ID: idOf(heading.Anchor), Minor: heading.Level == 3})
		}
	}
}

// addTranslatedIDs has each heading answer to the anchor of the one in its position in the other language.
// So one address leads to the same section for every reader.
func addTranslatedIDs(own, translated []markdown.Heading) {
	for i, other := range translated[:min(len(own), len(translated))] {
		if !slices.ContainsFunc(own, func(h markdown.Heading) bool { return h.Anchor == other.Anchor }) {
			own[i].AddID(idOf(other.Anchor))
		}
	}
}

// resolve points a link at the console. One that leads out of the edition becomes plain text.
func (e *Edition) resolve(link markdown.Link, from string, documents map[string]*markdown.Document) error {
	file, anchor := link.Target(from)
	switch {
	case file == "":
		// It leads to another site.
	case documents[file] != nil && !link.Picture:
		link.LeadTo(address(nameOf(file), anchor))
	case strings.HasSuffix(file, pageSuffix) || !e.fileExists(file):
		link.Unlink()
	case link.Picture:
		return e.show(link, file)
	default:
		e.linked[file] = true
		link.Download(address(file, ""))
	}
	return nil
}

func (e *Edition) fileExists(file string) bool {
	info, err := fs.Stat(e.files, file)
	return err == nil && !info.IsDir()
}

func (e *Edition) show(picture markdown.Link, file string) error {
	content, err := e.files.Open(file)
	if err != nil {
		return err
	}
	defer content.Close()
	size, err := png.DecodeConfig(content)
	if err != nil {
		return fmt.Errorf("measure %s: %w", file, err)
	}
	e.linked[file] = true
	picture.Show(address(file, ""), size)
	return nil
}
