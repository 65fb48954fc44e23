// Packages ask this as they load.
export default { startupSnapshot: { isBuildingSnapshot: () => false } };
