package main

import (
	"cmp"
	"os"
	"path/filepath"

	"boardshot/bridge/attach"
)

// openPlace opens the folder that a board's files may come from. Standard input counts as a file in the working folder.
func (f boardFile) openPlace(dir string) (attach.Place, error) {
	own, err := realPath(filepath.Dir(f.path))
	if err != nil {
		return attach.Place{}, err
	}
	top, err := realPath(cmp.Or(dir, vaultAround(own), f.foundIn, own))
	if err != nil {
		return attach.Place{}, err
	}
	folder, err := os.OpenRoot(top)
	if err != nil {
		return attach.Place{}, err
	}
	place := attach.Place{Folder: folder}
	// A board outside the folder is taken to lie at its top.
	if within, err := filepath.Rel(top, own); err == nil && filepath.IsLocal(within) {
		place.Path = filepath.ToSlash(filepath.Join(within, filepath.Base(f.path)))
	}
	return place, nil
}

func realPath(path string) (string, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(absolute)
}

// vaultAround returns the nearest Obsidian vault at or above an absolute folder, or "".
func vaultAround(folder string) string {
	for ; ; folder = filepath.Dir(folder) {
		if info, err := os.Stat(filepath.Join(folder, ".obsidian")); err == nil && info.IsDir() {
			return folder
		}
		if folder == filepath.Dir(folder) {
			return ""
		}
	}
}
