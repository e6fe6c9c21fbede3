package attach

import (
	"errors"
	"io/fs"
	"net/url"
	"os"
	"path"
	"slices"
	"strings"
	"syscall"

	"golang.org/x/text/unicode/norm"
)

const maxPathBytes = 4096

// locate finds the file that a reference means: the first of its readings that exists.
func locate(place Place, reference string, fromVaultRoot bool) (string, fs.FileInfo, error) {
	if len(reference) > maxPathBytes {
		return "", nil, fs.ErrNotExist
	}
	starts := []string{path.Dir(place.Path)}
	switch {
	case path.IsAbs(reference): // as on a web site
		starts = []string{"."}
	case fromVaultRoot:
		starts = slices.Compact([]string{".", starts[0]})
	}
	failure := errOutside
	for _, spelling := range spellings(reference) {
		for _, start := range starts {
			name := path.Join(start, spelling)
			if name == ".." || strings.HasPrefix(name, "../") {
				continue
			}
			name, info, err := statInAnyForm(place.Folder, name)
			if !isMissing(err) {
				return name, info, err
			}
			if !path.IsAbs(reference) && !hasDriveLetter(reference) {
				failure = err
			}
		}
	}
	return "", nil, failure
}

// spellings lists the path as it stands, as Windows meant it, and as a URL meant it.
func spellings(reference string) []string {
	all := []string{reference, strings.ReplaceAll(reference, `\`, "/")}
	if address, err := url.Parse(reference); err == nil && address.Path != "" {
		all = append(all, address.Path)
	}
	return slices.Compact(all)
}

func hasDriveLetter(reference string) bool {
	return len(reference) > 2 && (reference[1:3] == `:\` || reference[1:3] == ":/")
}

// statInAnyForm takes each part of a name composed or decomposed: a vault that has been on a Mac holds both.
func statInAnyForm(folder *os.Root, name string) (string, fs.FileInfo, error) {
	info, err := folder.Stat(name)
	if !isMissing(err) || norm.NFC.IsNormalString(name) && norm.NFD.IsNormalString(name) {
		return name, info, err
	}
	found := "."
	for part := range strings.SplitSeq(name, "/") {
		parent := found
		for _, form := range slices.Compact([]string{norm.NFC.String(part), part, norm.NFD.String(part)}) {
			found = path.Join(parent, form)
			if info, err = folder.Stat(found); !isMissing(err) {
				break
			}
		}
		if err != nil {
			return "", nil, err
		}
	}
	return found, info, nil
}

func isMissing(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) ||
		errors.Is(err, syscall.ENAMETOOLONG) || errors.Is(err, syscall.EINVAL)
}
