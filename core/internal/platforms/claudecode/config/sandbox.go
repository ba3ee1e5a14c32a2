package config

import "github.com/permlens/permlens/core/internal/model"

// Sandbox is nil unless the settings turn it on.
func (c *Config) Sandbox() *model.Sandbox {
	enabled := c.Value(Scopes, "sandbox", "enabled")
	if !enabled.Exists() || enabled.IsFalse() {
		return nil
	}
	return &model.Sandbox{At: enabled}
}
