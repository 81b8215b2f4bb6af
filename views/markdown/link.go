package markdown

import (
	"net/url"
	"path"
)

// Target returns the file and the anchor that a link leads to, from the page at a path. The file is blank for another site.
func (l Link) Target(from string) (file, anchor string) {
	address, err := url.Parse(l.Destination)
	switch {
	case err != nil:
		return l.Destination, ""
	case address.IsAbs():
		return "", ""
	case address.Path == "":
		return from, address.Fragment
	default:
		return path.Join(path.Dir(from), address.Path), address.Fragment
	}
}
