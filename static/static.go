// Package static embeds the console's stylesheets, scripts and icons. Files
// from elsewhere are under lib, each with its version and licence.
package static

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"embed"
	"fmt"
	"mime"
	"net/http"
	"path"
	"strings"
	"sync"
)

// Prefix starts the URL of every asset.
const Prefix = "/static/"

//go:embed *.css *.js *.svg lib
var files embed.FS

type asset struct {
	url            string
	plain, gzipped []byte
}

var assets sync.Map // File name to *asset.

func find(name string) (*asset, error) {
	if found, ok := assets.Load(name); ok {
		return found.(*asset), nil
	}
	plain, err := files.ReadFile(name)
	if err != nil {
		return nil, err
	}
	var gzipped bytes.Buffer
	zipper := gzip.NewWriter(&gzipped)
	_, _ = zipper.Write(plain) // A buffer takes everything.
	_ = zipper.Close()
	hash := sha256.Sum256(plain)
	found := &asset{url: fmt.Sprintf("%s%x/%s", Prefix, hash[:6], name), plain: plain, gzipped: gzipped.Bytes()}
	assets.Store(name, found)
	return found, nil
}

// URL returns a file's address, which changes whenever its content does.
func URL(name string) (string, error) {
	found, err := find(name)
	if err != nil {
		return "", err
	}
	return found.url, nil
}

// Icon returns the SVG markup of a file in lib/tabler-icons.
func Icon(name string) (string, error) {
	svg, err := files.ReadFile("lib/tabler-icons/" + name + ".svg")
	return string(svg), err
}

// Serve answers the addresses that URL returns.
func Serve(w http.ResponseWriter, r *http.Request) {
	_, name, _ := strings.Cut(strings.TrimPrefix(r.URL.Path, Prefix), "/")
	found, err := find(name)
	if err != nil {
		http.NotFound(w, r)
		return
	}
	header := w.Header()
	body := found.plain
	// During an upgrade another version's page may ask. It is served, but not for keeps.
	if found.url == r.URL.Path {
		header.Set("Cache-Control", "public, max-age=31536000, immutable")
	}
	header.Set("Content-Type", mime.TypeByExtension(path.Ext(name)))
	header.Set("Vary", "Accept-Encoding")
	if strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") {
		header.Set("Content-Encoding", "gzip")
		body = found.gzipped
	}
	_, _ = w.Write(body) // The browser may have left.
}
