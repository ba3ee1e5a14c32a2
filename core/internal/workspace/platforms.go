package workspace

import (
	"slices"

	"github.com/permlens/permlens/core/internal/model"
	"github.com/permlens/permlens/core/internal/platforms/claudecode"
	"github.com/permlens/permlens/core/internal/platforms/managed"
)

// Platforms is the one list that a new platform is added to.
var Platforms = []model.Platform{
	managed.Platform{},
	claudecode.Platform{},
}

// PlatformOf returns the platform that found a setup.
func PlatformOf(setup *model.Setup) model.Platform {
	return Platforms[slices.IndexFunc(Platforms, func(p model.Platform) bool { return p.About().ID == setup.Platform })]
}
