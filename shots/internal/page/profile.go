// Package page is the second way to get a scene: from an app's own page, which draws with its own scripts.
package page

import (
	"bytes"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
)

//go:embed profiles/*.json profiles/*.js
var profiles embed.FS

// Profile says how to read one kind of app. All but ID, Culls and Census are CSS selectors.
type Profile struct {
	// Elements matches the nodes that are elements, and ID is the attribute that holds their ids.
	Elements string `json:"elements"`
	ID       string `json:"id"`
	// Camera is the node whose transform pans and zooms the board. Backdrop paints the canvas behind it.
	Camera   string `json:"camera,omitempty"`
	Backdrop string `json:"backdrop,omitempty"`
	// Hide is left out of the picture and the checks.
	Hide       string `json:"hide,omitempty"`
	Connectors string `json:"connectors,omitempty"`
	Frames     string `json:"frames,omitempty"`
	// Ready matches once the app has drawn its board.
	Ready string `json:"ready,omitempty"`
	// Culls says that an element which is not displayed is still on the board.
	Culls bool `json:"culls,omitempty"`
	// Census is a JavaScript expression that lists the id and box of every element, for an app that removes those out of sight.
	// It gives null if it cannot tell.
	Census string `json:"census,omitempty"`
}

// LoadProfile returns a built-in profile, or the one in a file. A file may start from a built-in one with "extends".
func LoadProfile(name string) (Profile, error) {
	if profile, found := builtIn(name); found {
		return profile, nil
	}
	data, err := os.ReadFile(name)
	if errors.Is(err, fs.ErrNotExist) {
		return Profile{}, fmt.Errorf("--page-profile must be html, reactflow, tldraw or a file; there is no file %q", name)
	} else if err != nil {
		return Profile{}, fmt.Errorf("--page-profile: %w", err)
	}
	data = bytes.TrimPrefix(data, []byte("\ufeff"))
	var head struct{ Extends, Elements, ID string }
	if err := json.Unmarshal(data, &head); err != nil {
		return Profile{}, fmt.Errorf("the profile %s is not a JSON object of selectors: %w", name, err)
	}
	profile, found := builtIn(head.Extends)
	switch {
	case !found:
		return Profile{}, fmt.Errorf(`the profile %s extends %q, but only html, reactflow and tldraw can be`, name, head.Extends)
	case head.Extends == "" && (head.Elements == "" || head.ID == ""):
		return Profile{}, fmt.Errorf(`the profile %s needs "elements" (a selector) and "id" (an attribute), or else "extends"`, name)
	case head.Extends == "":
		profile.Culls = true
	}
	file := struct {
		*Profile
		Extends string
	}{Profile: &profile}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields() // a misspelt camera would give findings in the wrong coordinates
	if err := decoder.Decode(&file); err != nil {
		return Profile{}, fmt.Errorf("the profile %s: %w", name, err)
	}
	return profile, nil
}

func builtIn(name string) (profile Profile, found bool) {
	if name = strings.ToLower(strings.TrimSpace(name)); name == "" {
		name = "html"
	}
	census, _ := profiles.ReadFile("profiles/" + name + ".js") // most have none
	profile.Census = string(census)
	data, err := profiles.ReadFile("profiles/" + name + ".json")
	return profile, err == nil && json.Unmarshal(data, &profile) == nil
}
