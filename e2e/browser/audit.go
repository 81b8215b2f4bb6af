package browser

import (
	_ "embed"
	"os"
	"path/filepath"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/views/i18n"
)

//go:embed testdata/axe-core/axe.min.js
var axe string

//go:embed audit.js
var seriousFindings string

// Screen is a window's size and colour scheme.
type Screen struct {
	Name          string
	Width, Height int64
	Scheme        string
}

// The screens on which pages are audited.
var (
	Desktop = Screen{"desktop", 1360, 860, "light"}
	Phone   = Screen{"phone", 390, 844, "dark"}
)

// Resize changes the screen.
func (b *Browser) Resize(screen Screen) {
	b.t.Helper()
	b.Do(chromedp.EmulateViewport(screen.Width, screen.Height))
	_, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{
		{Name: "prefers-color-scheme", Value: screen.Scheme},
		{Name: "prefers-reduced-motion", Value: "reduce"}, // Colours are then never measured in mid-fade.
	}})
	require.NoError(b.t, err)
}

// Audit fails the test if, on a desktop or a phone, the page lacks a
// translation, scrolls sideways, or has anything that axe-core calls serious.
// It leaves pictures in the folder that SIMDESK_SCREENSHOTS names, if that is set.
func (b *Browser) Audit(name string) {
	b.t.Helper()
	b.Wait("true")
	assert.NotContains(b.t, Eval[string](b, "document.documentElement.outerHTML"), i18n.Missing, name)
	Eval[bool](b, axe+";true")
	for _, screen := range []Screen{Phone, Desktop} {
		b.Resize(screen)
		assert.Empty(b.t, Eval[[]string](b, seriousFindings), "%s on a %s", name, screen.Name)
		assert.LessOrEqual(b.t, Eval[int64](b, "document.documentElement.scrollWidth"), screen.Width, "%s scrolls sideways on a %s", name, screen.Name)
		if folder := os.Getenv("SIMDESK_SCREENSHOTS"); folder != "" {
			b.Screenshot(filepath.Join(folder, name+"-"+screen.Name+".png"))
		}
	}
}

// Screenshot saves the whole page as a PNG.
func (b *Browser) Screenshot(path string) {
	b.t.Helper()
	// The window grows to the page, or what is fixed to it would end half-way down.
	size := Eval[[]int64](b, "[innerWidth, innerHeight, document.documentElement.scrollHeight]")
	b.Do(chromedp.EmulateViewport(size[0], size[2]))
	b.Picture(path)
	b.Do(chromedp.EmulateViewport(size[0], size[1]))
}

// Picture saves what is in the window as a PNG.
func (b *Browser) Picture(path string) {
	b.t.Helper()
	require.NoError(b.t, os.MkdirAll(filepath.Dir(path), 0o755))
	require.NoError(b.t, os.WriteFile(path, run(b, chromedp.CaptureScreenshot()), 0o644))
}
