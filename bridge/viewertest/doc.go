// Package viewertest holds only tests, which use the viewer in a real Chromium as a person would.
package viewertest
