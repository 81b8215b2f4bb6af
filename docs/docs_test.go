package docs_test

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/docs"
	"simdesk/views/markdown"
)

const (
	readme        = "README.md"
	chineseFolder = "docs/zh/"
	chineseReadme = chineseFolder + readme
)

// checkout is the root from which every path here starts.
var checkout = os.DirFS("..")

// manualFiles lists what is in docs, other than this package.
func manualFiles(t *testing.T) (files []string) {
	require.NoError(t, fs.WalkDir(checkout, "docs", func(file string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && path.Ext(file) != ".go" && !strings.HasPrefix(entry.Name(), ".") {
			files = append(files, file)
		}
		return err
	}))
	return files
}

// readPages returns the README and the pages of docs, by path.
func readPages(t *testing.T) map[string]*markdown.Document {
	pages := map[string]*markdown.Document{}
	for _, file := range append(manualFiles(t), readme) {
		if path.Ext(file) == ".md" {
			source, err := fs.ReadFile(checkout, file)
			require.NoError(t, err)
			pages[file] = markdown.Parse(source)
		}
	}
	require.Contains(t, pages, chineseReadme)
	return pages
}

func hasAnchor(page *markdown.Document, anchor string) bool {
	return slices.ContainsFunc(page.Headings, func(h markdown.Heading) bool { return h.Anchor == anchor })
}

func englishFileOf(chinese string) string {
	if chinese == chineseReadme {
		return readme
	}
	return "docs/" + strings.TrimPrefix(chinese, chineseFolder)
}

func TestEveryFileIsEmbedded(t *testing.T) {
	for _, file := range manualFiles(t) {
		_, err := fs.Stat(docs.Files, strings.TrimPrefix(file, "docs/"))
		assert.NoError(t, err)
	}
}

func TestEveryLinkLeadsToAFileAndAHeading(t *testing.T) {
	pages := readPages(t)
	for from, page := range pages {
		for _, link := range page.Links {
			file, anchor := link.Target(from)
			if file == "" {
				assert.False(t, link.Picture, "%s: the console cannot show %s, which is on another site", from, link.Destination)
				continue
			}
			if _, err := fs.Stat(checkout, file); err != nil {
				t.Errorf("%s links to %s, which is no file", from, link.Destination)
			} else if anchor != "" && (pages[file] == nil || !hasAnchor(pages[file], anchor)) {
				t.Errorf("%s links to %s, which is no heading", from, link.Destination)
			}
		}
	}
}

// A reader of either language comes to each of its pages, pictures and sample files from the README.
func TestEveryFileIsReachedFromAReadme(t *testing.T) {
	pages := readPages(t)
	reached := map[string]bool{}
	for _, start := range []string{readme, chineseReadme} {
		reached[start] = true
		for queue := []string{start}; len(queue) > 0; queue = queue[1:] {
			for _, link := range pages[queue[0]].Links {
				file, _ := link.Target(queue[0])
				otherLanguage := strings.HasPrefix(file, chineseFolder) != (start == chineseReadme)
				if reached[file] || (pages[file] != nil && otherLanguage) {
					continue
				}
				reached[file] = true
				if pages[file] != nil {
					queue = append(queue, file)
				}
			}
		}
	}
	for _, file := range manualFiles(t) {
		if !reached[file] {
			t.Errorf("nothing leads to %s", file)
		}
	}
}

func TestEveryPageShowsAsItWasWritten(t *testing.T) {
	// Bold that ends in punctuation, such as **注意：**不要, is not bold in Markdown.
	failedMarkup := regexp.MustCompile(`.{0,20}(\*\*|\]\(|\|-{3}).{0,20}`)
	for file, page := range readPages(t) {
		assert.False(t, page.RawHTML, "%s has HTML, which the console leaves out", file)
		assert.Empty(t, failedMarkup.FindAllString(page.Prose, -1), "%s has markup that does not parse", file)
		require.NotEmpty(t, page.Headings, file)
		for i, heading := range page.Headings {
			assert.Equal(t, i == 0, heading.Level == 1, "%s needs one title, at its top: %s", file, heading.Text)
		}
		for _, link := range page.Links {
			assert.NotEmpty(t, link.Text, "%s has no words for %s", file, link.Destination)
		}
	}
}

func TestEveryPageThatTheSourceNamesExists(t *testing.T) {
	pages := readPages(t)
	mention := regexp.MustCompile(`docs/[\w/-]+\.md(#[\pL\pN_-]+)?`)
	kinds := []string{".go", ".templ", ".toml", ".yaml", ".sql", ".service", ".sh", ".js", ".css"}
	require.NoError(t, fs.WalkDir(checkout, ".", func(file string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.IsDir() && slices.Contains([]string{".git", "bin", "dist", "testdata"}, entry.Name()) {
			return fs.SkipDir
		}
		if !slices.Contains(kinds, path.Ext(file)) && file != "Makefile" {
			return nil
		}
		source, err := fs.ReadFile(checkout, file)
		for _, named := range mention.FindAllString(string(source), -1) {
			page, anchor, _ := strings.Cut(named, "#")
			if pages[page] == nil || (anchor != "" && !hasAnchor(pages[page], anchor)) {
				t.Errorf("%s names %s, which does not exist", file, named)
			}
		}
		return err
	}))
}
