package claudecode

import "github.com/permlens/permlens/core/internal/model"

func discover(files model.Files) []*model.Setup {
	return []*model.Setup{newSetup("", files)}
}
