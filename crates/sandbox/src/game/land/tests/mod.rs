mod changes;
mod places;
mod stations;
mod visitor;
mod wilds;
