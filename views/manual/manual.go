// Package manual turns the files of docs into the console's help pages.
//
// A page's name is its English file's path without ".md", and is its address in both languages.
// A guide has a Chinese file under zh, with the same headings. The other pages are in English for everyone.
package manual

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"simdesk/views/i18n"
	"simdesk/views/markdown"
)

// Path is the address of the index. Every page and file is below it.
const Path = "/help"

const (
	chineseFolder = "zh/"
	pageSuffix    = ".md"
)

// Manual makes each edition once, when it is first asked for.
type Manual struct {
	ForStaff, ForAgents func() (*Edition, error)
}

// New returns the manual in a folder that is laid out as docs is.
func New(files fs.FS) Manual {
	return Manual{
		ForStaff:  sync.OnceValues(func() (*Edition, error) { return newEdition(files, staffShelves, isForStaff) }),
		ForAgents: sync.OnceValues(func() (*Edition, error) { return newEdition(files, agentShelves, isForAgents) }),
	}
}

// isForStaff leaves out the Chinese README, whose place the index takes.
func isForStaff(name string) bool { return name != "README" }

func isForAgents(name string) bool { return slices.Contains(agentPages, name) }

// Edition is as much of the manual as one kind of user may read.
type Edition struct {
	files   fs.FS
	shelves []shelf
	// pages are by file.
	pages map[string]*Page
	// linked are the pictures and sample files that its pages lead to.
	linked map[string]bool
}

// Page is a page in one language.
type Page struct {
	Name     string
	Language i18n.Language
	Title    string
	Contents []Entry
	HTML     string
}

// Entry is a line in a page's table of contents.
type Entry struct {
	Title, ID string
	// Minor is set for a section within a section.
	Minor bool
}

func newEdition(files fs.FS, shelves []shelf, includes func(name string) bool) (*Edition, error) {
	documents := map[string]*markdown.Document{}
	err := fs.WalkDir(files, ".", func(file string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(file, pageSuffix) || !includes(nameOf(file)) {
			return err
		}
		source, err := fs.ReadFile(files, file)
		documents[file] = markdown.Parse(source)
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("read the manual: %w", err)
	}
	e := &Edition{files: files, shelves: shelves, pages: map[string]*Page{}, linked: map[string]bool{}}
	for file := range documents {
		if e.pages[file], err = e.render(file, documents); err != nil {
			return nil, fmt.Errorf("render %s of the manual: %w", file, err)
		}
	}
	return e, nil
}

// Page returns a page in a language, or else in English. It is nil if the edition has no such page.
func (e *Edition) Page(name string, language i18n.Language) *Page {
	if chinese := e.pages[chineseFolder+name+pageSuffix]; chinese != nil && language == i18n.Chinese {
		return chinese
	}
	if page := e.pages[name+pageSuffix]; page != nil && page.Name == name {
		return page
	}
	return nil
}

// HasFile reports whether a path is that of a picture or a sample file which one of the edition's pages leads to.
func (e *Edition) HasFile(path string) bool { return e.linked[path] }

func nameOf(file string) string {
	return strings.TrimSuffix(strings.TrimPrefix(file, chineseFolder), pageSuffix)
}
