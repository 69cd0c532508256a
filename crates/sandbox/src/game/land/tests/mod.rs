mod places;
mod wilds;
