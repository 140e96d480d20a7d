pub(crate) mod check;
pub(crate) mod demo;
pub(crate) mod explain;
pub(crate) mod init;
pub(crate) mod odds;
pub(crate) mod roll;
pub(crate) mod run;
pub(crate) mod test;
