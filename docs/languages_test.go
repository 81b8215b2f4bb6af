package docs_test

import (
	"io/fs"
	"path"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/stretchr/testify/assert"

	"simdesk/views/markdown"
)

// referencePages are in English only, as are the folders rules and api. Every other page is a guide.
var referencePages = []string{
	"CHANGELOG.md", "adding-a-carrier.md", "api.md", "architecture.md", "carriers.md", "configuration.md",
	"deployment.md", "events.md", "performance.md", "rules.md", "shop.md", "verify.md",
}

func TestEveryGuideAndPictureIsInBothLanguages(t *testing.T) {
	for _, file := range manualFiles(t) {
		folder, name := path.Split(file)
		other := chineseFolder + strings.TrimPrefix(file, "docs/")
		if strings.HasPrefix(file, chineseFolder) {
			other = englishFileOf(file)
		} else if isGuide := folder == "docs/" && !slices.Contains(referencePages, name); !isGuide && folder != "docs/images/" {
			continue
		}
		if _, err := fs.Stat(checkout, other); err != nil {
			t.Errorf("there is %s, but no %s", file, other)
		}
	}
}

// The console finds a section in the other language by its position.
func TestBothLanguagesHaveTheSameHeadingsAndPictures(t *testing.T) {
	pages := readPages(t)
	for file, chinese := range pages {
		english := pages[englishFileOf(file)]
		if !strings.HasPrefix(file, chineseFolder) || english == nil {
			continue
		}
		assert.Equal(t, headingLevels(english), headingLevels(chinese), "the headings of %s", file)
		assert.Equal(t, pictureNames(english), pictureNames(chinese), "the pictures of %s", file)
		for _, heading := range english.Headings {
			assert.False(t, strings.ContainsFunc(heading.Text, isChinese), "%s: %s", englishFileOf(file), heading.Text)
		}
	}
}

func TestAChinesePageLeadsToChineseWhereThereIsAny(t *testing.T) {
	for from, page := range readPages(t) {
		if !strings.HasPrefix(from, chineseFolder) {
			continue
		}
		for _, link := range page.Links {
			file, _ := link.Target(from)
			belowDocs, inDocs := strings.CutPrefix(file, "docs/")
			if _, err := fs.Stat(checkout, chineseFolder+belowDocs); inDocs && err == nil {
				t.Errorf("%s links to the English %s", from, link.Destination)
			}
		}
	}
}

func isChinese(r rune) bool { return unicode.Is(unicode.Han, r) }

func headingLevels(page *markdown.Document) (levels []int) {
	for _, heading := range page.Headings {
		levels = append(levels, heading.Level)
	}
	return levels
}

func pictureNames(page *markdown.Document) (names []string) {
	for _, link := range page.Links {
		if link.Picture {
			names = append(names, path.Base(link.Destination))
		}
	}
	return names
}
