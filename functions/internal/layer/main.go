// Layer checks a configuration, and copies it and the files that it names into
// the folder that becomes the functions' /opt. A mistake thus stops a deployment
// rather than the deployed bot, and nothing else in the folder is uploaded.
//
// Usage: layer CONFIG FOLDER
package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/dejabug/dejabug/internal/reading/signature"
	"github.com/dejabug/dejabug/internal/values/config"
)

func main() {
	if len(os.Args) != 3 {
		fmt.Fprintln(os.Stderr, "usage: layer CONFIG FOLDER")
		os.Exit(2)
	}
	if err := pack(os.Args[1], os.Args[2]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func pack(path, layer string) error {
	text, err := os.ReadFile(path)
	if err != nil {
		return fmt.Errorf("%w; name your configuration with CONFIG=path/to/dejabug.yaml", err)
	}
	cfg, err := config.Parse(path, text)
	if err != nil {
		return err
	}
	home := filepath.Dir(path)
	var dirs []string
	for _, dir := range cfg.Signatures.Dirs {
		dirs = append(dirs, filepath.Join(home, dir))
	}
	named := cfg.Signatures.Dirs
	if cfg.UpdateRisks != "" && !strings.Contains(cfg.UpdateRisks, "://") {
		named = append(named, cfg.UpdateRisks)
	}
	for _, name := range named {
		if !filepath.IsLocal(name) || filepath.Clean(name) == "." {
			return fmt.Errorf("%s names %s, which cannot be deployed: use a relative path to something inside %s", path, name, home)
		}
		if err := copyTree(filepath.Join(home, name), filepath.Join(layer, name)); err != nil {
			return fmt.Errorf("%s names %s: %w", path, name, err)
		}
	}
	if _, err := signature.Load(dirs, cfg.Signatures.Disable); err != nil {
		return err
	}
	return write(filepath.Join(layer, "dejabug.yaml"), text)
}

// copyTree follows links, which would lead nowhere in a function, and leaves
// out hidden files such as .git and .env.
func copyTree(from, to string) error {
	info, err := os.Stat(from)
	if err != nil {
		return err
	}
	if !info.IsDir() {
		data, err := os.ReadFile(from)
		if err != nil {
			return err
		}
		return write(to, data)
	}
	entries, err := os.ReadDir(from)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if name := entry.Name(); !strings.HasPrefix(name, ".") {
			if err := copyTree(filepath.Join(from, name), filepath.Join(to, name)); err != nil {
				return err
			}
		}
	}
	// A zip keeps no empty folder, and the functions would not start without it.
	return write(filepath.Join(to, ".keep"), nil)
}

// write makes a file readable by all, since a function runs as another user.
func write(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return os.WriteFile(path, data, 0o644)
}
