package browser

import (
	"bytes"
	"cmp"
	_ "embed"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/require"
)

//go:embed crop.js
var cropEdges string

// Speaking are the options of a browser that asks for a language. Its date controls follow only if it has that language's pack.
func Speaking(tag string) []chromedp.ExecAllocatorOption {
	return []chromedp.ExecAllocatorOption{chromedp.Flag("accept-lang", tag), chromedp.Flag("lang", tag), chromedp.Env("LANGUAGE=" + tag)}
}

// Crop saves the part of the window that holds the first match of each selector, as a small PNG.
// What goes on below the window is cut after a whole panel or row.
func (b *Browser) Crop(path string, selectors ...string) {
	b.t.Helper()
	var parts []string
	for _, selector := range selectors {
		parts = append(parts, b.find(selector, "true"))
	}
	b.Do(chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, 0, 0))
	edges := Eval[[]int](b, fmt.Sprintf("(%s)([%s])", cropEdges, strings.Join(parts, ", ")))
	window, err := png.Decode(bytes.NewReader(run(b, chromedp.CaptureScreenshot())))
	require.NoError(b.t, err)
	area := image.Rect(edges[0], edges[1], edges[2], edges[3]).Intersect(window.Bounds())

	cropped := image.NewPaletted(area, commonestColours(window, area))
	draw.Draw(cropped, area, window, area.Min, draw.Src)
	var file bytes.Buffer
	require.NoError(b.t, (&png.Encoder{CompressionLevel: png.BestCompression}).Encode(&file, cropped))
	require.NoError(b.t, os.MkdirAll(filepath.Dir(path), 0o755))
	require.NoError(b.t, os.WriteFile(path, file.Bytes(), 0o644))
}

// commonestColours is a palette for a page, which has few colours but for the edges of its letters.
func commonestColours(picture image.Image, area image.Rectangle) color.Palette {
	pixels := map[color.RGBA]int{}
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			pixels[color.RGBAModel.Convert(picture.At(x, y)).(color.RGBA)]++
		}
	}
	colours := slices.SortedFunc(maps.Keys(pixels), func(a, b color.RGBA) int {
		return cmp.Or(cmp.Compare(pixels[b], pixels[a]), cmp.Compare(a.R, b.R), cmp.Compare(a.G, b.G), cmp.Compare(a.B, b.B))
	})
	var palette color.Palette
	for _, colour := range colours[:min(len(colours), 256)] {
		palette = append(palette, colour)
	}
	return palette
}
