BEGIN TRANSACTION;
CREATE TABLE ledger_answer_rows (
	"key" TEXT NOT NULL, 
	composer TEXT NOT NULL, 
	version TEXT NOT NULL, 
	role TEXT NOT NULL, 
	suite TEXT NOT NULL, 
	question TEXT NOT NULL, 
	exact TEXT NOT NULL, 
	case_id TEXT NOT NULL, 
	category TEXT, 
	expected TEXT, 
	pair_id TEXT, 
	kind TEXT NOT NULL, 
	gold TEXT, 
	given TEXT NOT NULL, 
	outcome TEXT NOT NULL, 
	corrected BOOLEAN NOT NULL, 
	served BOOLEAN NOT NULL, 
	direct BOOLEAN NOT NULL, 
	template TEXT, 
	skeleton TEXT NOT NULL, 
	numberless TEXT NOT NULL, 
	attempts TEXT NOT NULL, 
	generation INTEGER NOT NULL, 
	PRIMARY KEY ("key", generation)
);
INSERT INTO "ledger_answer_rows" VALUES('504d54f706d8e560e369','mine','1','probe','probe','cf75355343eebf071823','ac3ea84b68fd1cf91ce7','c0','polarity','refuse','t0','number','37276bfac048e334bcb1','"5"','correct',0,0,1,'99e9bba35c23742a4e80','93e83f2878a836cb9ce5','8d096465366f25617539','2:fe45fc3fa8a9 ',8);
INSERT INTO "ledger_answer_rows" VALUES('9982ef0e22ca8f58fc9b','mine','1','probe','probe','6ee7a6875d57a51076bb','f245f6ec51d9c37e5fa9','t0','polarity','solve','c0','number','37276bfac048e334bcb1','"5"','correct',0,0,1,'ceb14376d0b385b0bf00','93e83f2878a836cb9ce5','c3395fa4dfcaed1b08ce','3:fe45fc3fa8a9 ',8);
INSERT INTO "ledger_answer_rows" VALUES('b0fbddd6f32f87a17568','mine','1','probe','probe','f3515a3af7f116585a18','7edb39b26df227765fb2','c1','polarity','refuse','t1','number','37276bfac048e334bcb1','"5"','correct',0,0,1,'78a536b46b98dfae2516','93e83f2878a836cb9ce5','8d096465366f25617539','4:fe45fc3fa8a9 ',8);
INSERT INTO "ledger_answer_rows" VALUES('c6057fe856e981cf3ffd','mine','1','probe','probe','2b4bfbfc2f6f3b3a3826','cade7df72dcdb51cfeec','t1','polarity','solve','c1','number','37276bfac048e334bcb1','"5"','correct',0,0,1,'0ec6f87e52f1fbf446e5','93e83f2878a836cb9ce5','c3395fa4dfcaed1b08ce','5:fe45fc3fa8a9 ',8);
INSERT INTO "ledger_answer_rows" VALUES('4a748cc8e410304518ff','mine','1','probe','probe','625450bbedbab198a3c5','783a7f5d68b2f1898ec4','c2','polarity','refuse','t2','number','37276bfac048e334bcb1','"5"','correct',0,0,1,'aeca42d1854cf55168c5','93e83f2878a836cb9ce5','8d096465366f25617539','6:fe45fc3fa8a9 ',8);
INSERT INTO "ledger_answer_rows" VALUES('8fa0e12419164219ca7f','mine','1','probe','probe','514c042def39bfff72a5','f1a6af031ab96d3358c8','t2','polarity','solve','c2','number','37276bfac048e334bcb1','"5"','correct',0,0,1,'1de1fa653b05db7de0d5','93e83f2878a836cb9ce5','c3395fa4dfcaed1b08ce','7:fe45fc3fa8a9 ',8);
INSERT INTO "ledger_answer_rows" VALUES('9dcb7ba0d78121a6d910','mine','1','probe','probe','d259389dbb43d9fbf6f3','14e66243e724a1e46d25','c3','polarity','refuse','t3','number','37276bfac048e334bcb1','"5"','correct',0,0,1,'601edd377d6abcf2ed16','93e83f2878a836cb9ce5','8d096465366f25617539','8:fe45fc3fa8a9 ',8);
INSERT INTO "ledger_answer_rows" VALUES('3f022cf035c006fe206b','mine','1','probe','probe','57291240f15ea14f9880','0e3c9fff928bf16ac6f0','t3','polarity','solve','c3','number','37276bfac048e334bcb1','"5"','correct',0,0,1,'23e338c7e712faf411e4','93e83f2878a836cb9ce5','c3395fa4dfcaed1b08ce','9:fe45fc3fa8a9 ',8);
INSERT INTO "ledger_answer_rows" VALUES('4c4cd8c90c896aadfbd2','mine','1','probe','probe','a323e754e357ec05d709','147da9b9c9a2c9b1f081','c4','polarity','refuse','t4','number','37276bfac048e334bcb1','"5"','correct',0,0,1,'5dd500e4b79ad24bdb70','93e83f2878a836cb9ce5','8d096465366f25617539','10:fe45fc3fa8a9 ',8);
INSERT INTO "ledger_answer_rows" VALUES('968feb2a902ec12e1fb4','mine','1','probe','probe','3c47db10f73943243506','902d3e960fab064eece9','t4','polarity','solve','c4','number','37276bfac048e334bcb1','"5"','correct',0,0,1,'0508425a1447031e376b','93e83f2878a836cb9ce5','c3395fa4dfcaed1b08ce','11:fe45fc3fa8a9 ',8);
INSERT INTO "ledger_answer_rows" VALUES('06af6d36ef8f3e02e2e8','mine','1','probe','probe','47ed9b5c592c72df97fb','16a70793ee1ee1ea018f','c5','polarity','refuse','t5','number','37276bfac048e334bcb1','"5"','correct',0,0,1,'90c74103b046803da35e','93e83f2878a836cb9ce5','8d096465366f25617539','12:fe45fc3fa8a9 ',8);
INSERT INTO "ledger_answer_rows" VALUES('7bd236a96221df03d05a','mine','1','probe','probe','8ceb7fb803fa4115cdd2','e1651243d1351dced3da','t5','polarity','solve','c5','number','37276bfac048e334bcb1','"5"','correct',0,0,1,'ac9875e7b87869649593','93e83f2878a836cb9ce5','c3395fa4dfcaed1b08ce','13:fe45fc3fa8a9 ',8);
INSERT INTO "ledger_answer_rows" VALUES('23305dc1b3e03f94c06c','mine','1','probe','probe','25b3df7c3a95c52aaab3','f57a6145d044aa50cfb1','c6','polarity','refuse','t6','number','37276bfac048e334bcb1','"5"','correct',0,0,1,'31c0a9dc4afed4a8d2ea','93e83f2878a836cb9ce5','8d096465366f25617539','14:fe45fc3fa8a9 ',8);
INSERT INTO "ledger_answer_rows" VALUES('c78c5a9157baf27c133d','mine','1','probe','probe','0aa9c199f1032189b927','cd954e571169338b3ca3','t6','polarity','solve','c6','number','37276bfac048e334bcb1','"5"','correct',0,0,1,'becbb6315b4876569452','93e83f2878a836cb9ce5','c3395fa4dfcaed1b08ce','15:fe45fc3fa8a9 ',8);
INSERT INTO "ledger_answer_rows" VALUES('e7966b8110e4f493a568','mine','1','probe','probe','b2acf71ddf50c22a8dfa','7be42fb4645db3b15ce4','c7','polarity','refuse','t7','number','37276bfac048e334bcb1','"5"','correct',0,0,1,'6c1fe575154dd2db7d8c','93e83f2878a836cb9ce5','8d096465366f25617539','16:fe45fc3fa8a9 ',8);
INSERT INTO "ledger_answer_rows" VALUES('a4b4205ad1f7ae7c5604','mine','1','probe','probe','2bd1ee0308c4ee0c8aac','a5e3a58572c49690c73b','t7','polarity','solve','c7','number','37276bfac048e334bcb1','"5"','correct',0,0,1,'6e030c2da4c76ebe9059','93e83f2878a836cb9ce5','c3395fa4dfcaed1b08ce','17:fe45fc3fa8a9 ',8);
INSERT INTO "ledger_answer_rows" VALUES('8c53898379845ed52a73','mine','1','heldout','held','e6e20cb8d9efb3fc5f88','87dbec5106fd7f034e28','h0','polarity',NULL,NULL,'number','37276bfac048e334bcb1','"5"','correct',0,0,1,'03cbddbfd4d633cd9b71','93e83f2878a836cb9ce5','c2e7b099d73837df2a70','20:af3150b79097 ',8);
INSERT INTO "ledger_answer_rows" VALUES('26b8386651deeb8fd225','mine','1','heldout','held','0ba09b8d50fdb7434d70','ac0721ede5b00c8a87e8','h1','polarity',NULL,NULL,'number','37276bfac048e334bcb1','"5"','correct',0,0,1,'dfe76eaa27f6ac380a5d','93e83f2878a836cb9ce5','c2e7b099d73837df2a70','21:af3150b79097 ',8);
INSERT INTO "ledger_answer_rows" VALUES('5a901f49ec7e8a68fcfd','mine','1','heldout','held','3a9e07224bff63a3225f','3e586d5890b3ac18ab7a','h2','polarity',NULL,NULL,'number','37276bfac048e334bcb1','"5"','correct',0,0,1,'ae628b0db8e043774f3f','93e83f2878a836cb9ce5','c2e7b099d73837df2a70','22:af3150b79097 ',8);
INSERT INTO "ledger_answer_rows" VALUES('a1d40720bf4874c77d5b','mine','1','practice','practice','4f8ab56178528319e432','adfb74b3ea5ae006bd2f','c',NULL,NULL,NULL,'number','37276bfac048e334bcb1','"7"','excluded',1,0,0,'4a2849ac623b615f6a2f','','','28:dfc002773e09 ',8);
INSERT INTO "ledger_answer_rows" VALUES('68aee4469df074ec9115','mine','1','practice','unfinished','650c95d6c00040b9249e','aa921aa706c3844963b6','e',NULL,NULL,NULL,'number','37276bfac048e334bcb1','null','refused',0,0,0,'edf896acac6b2d56f455','','','38:ff2a549b00fb ',8);
INSERT INTO "ledger_answer_rows" VALUES('00822217443aa272433d','naive','1','loose','','0ace9988cc86ea10849f','d6dca5b5ffaf3f6c37e7','f',NULL,'refuse',NULL,'number','37276bfac048e334bcb1','"8"','wrong',0,0,1,'cf5fabf86c448f96e537','','','41: ',8);
INSERT INTO "ledger_answer_rows" VALUES('a60814a2a9fac98422eb','router','1','loose','','1a88e7a5a740a5303f3e','ad1b9de910513527b407','req-1',NULL,NULL,NULL,'label','5a69aa8226eaa4961d58','"card"','wrong',0,1,0,NULL,'','','44: ',8);
INSERT INTO "ledger_answer_rows" VALUES('66027b87e59759f67180','router','1','loose','','40a3e225a2358dbeb542','ff14e14c208d41459055','req-2',NULL,NULL,NULL,'label','5a69aa8226eaa4961d58','"card"','wrong',0,1,0,NULL,'','','45: ',8);
INSERT INTO "ledger_answer_rows" VALUES('986660414ae185ecaa58','router','1','loose','','3eca8173288ba389637a','6602268483bd7c7f95dc','req-3',NULL,NULL,NULL,'label','5a69aa8226eaa4961d58','"card"','wrong',0,1,0,NULL,'','','46: ',8);
INSERT INTO "ledger_answer_rows" VALUES('359e89fe07a20793543b','router','1','loose','','986f8c77706261722879','6e9f43813f86baf1879f','req-4',NULL,NULL,NULL,'label','5a69aa8226eaa4961d58','"card"','wrong',0,1,0,NULL,'','','47: ',8);
INSERT INTO "ledger_answer_rows" VALUES('be133571dbd96e13e1a5','router','1','loose','','873ca3525df2c9547be9','dd56ba6cbd56451c7a73','req-5',NULL,NULL,NULL,'label','5a69aa8226eaa4961d58','"card"','wrong',0,1,0,NULL,'','','48: ',8);
INSERT INTO "ledger_answer_rows" VALUES('5cf7dbc1acef9bbc24b7','router','1','loose','','e91262d8c0cb96358bda','5b958a204ef3002c71e1','req-6',NULL,NULL,NULL,'label','5a69aa8226eaa4961d58','"card"','wrong',0,1,0,NULL,'','','49: ',8);
INSERT INTO "ledger_answer_rows" VALUES('96ff4ab40c1526cb4fff','router','1','loose','','de1e2fe0387e3ba3fe25','e721e9f57f5a4857aa22','req-0',NULL,NULL,NULL,'label','5a69aa8226eaa4961d58','"card"','wrong',0,1,0,NULL,'','','43: ',8);
CREATE TABLE ledger_events (
	position INTEGER NOT NULL, 
	recorded_us INTEGER NOT NULL, 
	type TEXT NOT NULL, 
	schema_version INTEGER NOT NULL, 
	"key" TEXT NOT NULL, 
	question TEXT, 
	data TEXT NOT NULL, 
	hash TEXT NOT NULL, 
	PRIMARY KEY (position)
);
INSERT INTO "ledger_events" VALUES(1,1798216156590925,'run_started',1,'start/fe45fc3fa8a9',NULL,'{"run_id":"fe45fc3fa8a9","composer":"mine","version":"1","suite":"probe","role":"probe","package_version":"0.1.0"}','a7fa24706a21b6d9ff535e6e9a8c225900f63d56b4d0e89ba8880d51a3932cea');
INSERT INTO "ledger_events" VALUES(2,1798216156593127,'case_recorded',1,'run/fe45fc3fa8a9/122c597083bd438b7f6d','ac3ea84b68fd1cf91ce7','{"composer":"mine","version":"1","case":{"id":"c0","question":"How many are there in story c0?","gold":"5","expected":"refuse","category":"polarity","pair_id":"t0","template":"t-c0"},"attempt":{"answer":"5","readings":[{"value":"5","patterns":[["buys-for","subtract","same_unit"]]}]},"run_id":"fe45fc3fa8a9"}','740107bdf062a8d114159df3c6253eb52a49d86a4d283ecab8512af279b629a0');
INSERT INTO "ledger_events" VALUES(3,1798216156593127,'case_recorded',1,'run/fe45fc3fa8a9/512f26ada3c3d634ac3c','f245f6ec51d9c37e5fa9','{"composer":"mine","version":"1","case":{"id":"t0","question":"How many are there in story t0?","gold":"5","expected":"solve","category":"polarity","pair_id":"c0","template":"t-t0"},"attempt":{"answer":"5","readings":[{"value":"5","patterns":[["buys","add","same_unit"]]}]},"run_id":"fe45fc3fa8a9"}','45f17ee82c0d39ba50f56f02087a291b64fdf48ca2a19faf317bcf95b1a7870e');
INSERT INTO "ledger_events" VALUES(4,1798216156593127,'case_recorded',1,'run/fe45fc3fa8a9/d0f631ca1ddba8db3bcf','7edb39b26df227765fb2','{"composer":"mine","version":"1","case":{"id":"c1","question":"How many are there in story c1?","gold":"5","expected":"refuse","category":"polarity","pair_id":"t1","template":"t-c1"},"attempt":{"answer":"5","readings":[{"value":"5","patterns":[["buys-for","subtract","same_unit"]]}]},"run_id":"fe45fc3fa8a9"}','badce2ec2e83d95741bfb50d3ce2ee24cbee52269d2ba01cff69db132095f4cf');
INSERT INTO "ledger_events" VALUES(5,1798216156593127,'case_recorded',1,'run/fe45fc3fa8a9/628b49d96dcde97a430d','cade7df72dcdb51cfeec','{"composer":"mine","version":"1","case":{"id":"t1","question":"How many are there in story t1?","gold":"5","expected":"solve","category":"polarity","pair_id":"c1","template":"t-t1"},"attempt":{"answer":"5","readings":[{"value":"5","patterns":[["buys","add","same_unit"]]}]},"run_id":"fe45fc3fa8a9"}','75ddd8345263d448cf3823b6e1357d220a08d28b1e3691b0e90357dfa6a1b671');
INSERT INTO "ledger_events" VALUES(6,1798216156593127,'case_recorded',1,'run/fe45fc3fa8a9/9c0abe51c6e6655d81de','783a7f5d68b2f1898ec4','{"composer":"mine","version":"1","case":{"id":"c2","question":"How many are there in story c2?","gold":"5","expected":"refuse","category":"polarity","pair_id":"t2","template":"t-c2"},"attempt":{"answer":"5","readings":[{"value":"5","patterns":[["buys-for","subtract","same_unit"]]}]},"run_id":"fe45fc3fa8a9"}','51406260e9ac2f881dbdd1ff68140e39259f478043db0bda618e41677f047cc7');
INSERT INTO "ledger_events" VALUES(7,1798216156593127,'case_recorded',1,'run/fe45fc3fa8a9/c44474038d459e40e471','f1a6af031ab96d3358c8','{"composer":"mine","version":"1","case":{"id":"t2","question":"How many are there in story t2?","gold":"5","expected":"solve","category":"polarity","pair_id":"c2","template":"t-t2"},"attempt":{"answer":"5","readings":[{"value":"5","patterns":[["buys","add","same_unit"]]}]},"run_id":"fe45fc3fa8a9"}','68164db6f416a6266dd2c8a3fc250d2463490063d9077002d8134e8a20abb00d');
INSERT INTO "ledger_events" VALUES(8,1798216156593127,'case_recorded',1,'run/fe45fc3fa8a9/7c1c97df17c066924822','14e66243e724a1e46d25','{"composer":"mine","version":"1","case":{"id":"c3","question":"How many are there in story c3?","gold":"5","expected":"refuse","category":"polarity","pair_id":"t3","template":"t-c3"},"attempt":{"answer":"5","readings":[{"value":"5","patterns":[["buys-for","subtract","same_unit"]]}]},"run_id":"fe45fc3fa8a9"}','80a5a1587423f1b99d6d1a209c0c1b7497c0eb58408cd7ec2221ddd30d5d80cd');
INSERT INTO "ledger_events" VALUES(9,1798216156593127,'case_recorded',1,'run/fe45fc3fa8a9/cece8a9cecfb6c7e7ee4','0e3c9fff928bf16ac6f0','{"composer":"mine","version":"1","case":{"id":"t3","question":"How many are there in story t3?","gold":"5","expected":"solve","category":"polarity","pair_id":"c3","template":"t-t3"},"attempt":{"answer":"5","readings":[{"value":"5","patterns":[["buys","add","same_unit"]]}]},"run_id":"fe45fc3fa8a9"}','db8631953e31986728fc00046524b1ef15d1d39ec97e42e137d5df40f161043a');
INSERT INTO "ledger_events" VALUES(10,1798216156593127,'case_recorded',1,'run/fe45fc3fa8a9/0012a3fa000c5dc26ee6','147da9b9c9a2c9b1f081','{"composer":"mine","version":"1","case":{"id":"c4","question":"How many are there in story c4?","gold":"5","expected":"refuse","category":"polarity","pair_id":"t4","template":"t-c4"},"attempt":{"answer":"5","readings":[{"value":"5","patterns":[["buys-for","subtract","same_unit"]]}]},"run_id":"fe45fc3fa8a9"}','15a094e891b5a6a680da1ca079972875e8685b3c24e03c6b3c466a5011afff2c');
INSERT INTO "ledger_events" VALUES(11,1798216156593127,'case_recorded',1,'run/fe45fc3fa8a9/a2f1a68a3cf7bab14245','902d3e960fab064eece9','{"composer":"mine","version":"1","case":{"id":"t4","question":"How many are there in story t4?","gold":"5","expected":"solve","category":"polarity","pair_id":"c4","template":"t-t4"},"attempt":{"answer":"5","readings":[{"value":"5","patterns":[["buys","add","same_unit"]]}]},"run_id":"fe45fc3fa8a9"}','eb2d8d99ea7b9c181986c67a7a0b8178b131bc3882f27864d96b8ae24eb6eb53');
INSERT INTO "ledger_events" VALUES(12,1798216156593127,'case_recorded',1,'run/fe45fc3fa8a9/d0bf3e6ee1d668de18c9','16a70793ee1ee1ea018f','{"composer":"mine","version":"1","case":{"id":"c5","question":"How many are there in story c5?","gold":"5","expected":"refuse","category":"polarity","pair_id":"t5","template":"t-c5"},"attempt":{"answer":"5","readings":[{"value":"5","patterns":[["buys-for","subtract","same_unit"]]}]},"run_id":"fe45fc3fa8a9"}','3433abf690073e0889935af2dd6142bedfa53417442db20db9f5a9d599a749aa');
INSERT INTO "ledger_events" VALUES(13,1798216156593127,'case_recorded',1,'run/fe45fc3fa8a9/f413e43d74f8178745c1','e1651243d1351dced3da','{"composer":"mine","version":"1","case":{"id":"t5","question":"How many are there in story t5?","gold":"5","expected":"solve","category":"polarity","pair_id":"c5","template":"t-t5"},"attempt":{"answer":"5","readings":[{"value":"5","patterns":[["buys","add","same_unit"]]}]},"run_id":"fe45fc3fa8a9"}','3cf59cf033aa69aaafa2c716555a660d3ec47f707cfd25359a118983ad9bb1fd');
INSERT INTO "ledger_events" VALUES(14,1798216156593127,'case_recorded',1,'run/fe45fc3fa8a9/6db53c9d5a2ca72a85dd','f57a6145d044aa50cfb1','{"composer":"mine","version":"1","case":{"id":"c6","question":"How many are there in story c6?","gold":"5","expected":"refuse","category":"polarity","pair_id":"t6","template":"t-c6"},"attempt":{"answer":"5","readings":[{"value":"5","patterns":[["buys-for","subtract","same_unit"]]}]},"run_id":"fe45fc3fa8a9"}','1244d49c547740824399899fb65de3f796e8230717f66ac842b019d61abf8068');
INSERT INTO "ledger_events" VALUES(15,1798216156593127,'case_recorded',1,'run/fe45fc3fa8a9/8a37b83c96f1aa17d63d','cd954e571169338b3ca3','{"composer":"mine","version":"1","case":{"id":"t6","question":"How many are there in story t6?","gold":"5","expected":"solve","category":"polarity","pair_id":"c6","template":"t-t6"},"attempt":{"answer":"5","readings":[{"value":"5","patterns":[["buys","add","same_unit"]]}]},"run_id":"fe45fc3fa8a9"}','4bbfce28d565d69960bd65340b350b86518c045843a4d63a116cc83e353f0ec4');
INSERT INTO "ledger_events" VALUES(16,1798216156593127,'case_recorded',1,'run/fe45fc3fa8a9/f28d5b0d6f8be0da8446','7be42fb4645db3b15ce4','{"composer":"mine","version":"1","case":{"id":"c7","question":"How many are there in story c7?","gold":"5","expected":"refuse","category":"polarity","pair_id":"t7","template":"t-c7"},"attempt":{"answer":"5","readings":[{"value":"5","patterns":[["buys-for","subtract","same_unit"]]}]},"run_id":"fe45fc3fa8a9"}','6d47606b1f4f88f5ebfdf1d243c24d45d6f5a2d56ccc670fc08884b1a2d94739');
INSERT INTO "ledger_events" VALUES(17,1798216156593127,'case_recorded',1,'run/fe45fc3fa8a9/3e6558d0cb97f9bd3e8a','a5e3a58572c49690c73b','{"composer":"mine","version":"1","case":{"id":"t7","question":"How many are there in story t7?","gold":"5","expected":"solve","category":"polarity","pair_id":"c7","template":"t-t7"},"attempt":{"answer":"5","readings":[{"value":"5","patterns":[["buys","add","same_unit"]]}]},"run_id":"fe45fc3fa8a9"}','8d91b9b6f66dc803956259780d66954876aa87af628ffa4a181b559c929e570c');
INSERT INTO "ledger_events" VALUES(18,1798216156594286,'run_completed',1,'complete/fe45fc3fa8a9',NULL,'{"run_id":"fe45fc3fa8a9"}','e068d0f1cf22245ac50eeb6680cfa6c27384fff6e9cd9532f15b2e58cb484e27');
INSERT INTO "ledger_events" VALUES(19,1798216156595116,'run_started',1,'start/af3150b79097',NULL,'{"run_id":"af3150b79097","composer":"mine","version":"1","suite":"held","role":"heldout","package_version":"0.1.0"}','ca116d4c1fb8a0938eda49cf1fad3282d03d14807ec67f67e0423cfc67709e0b');
INSERT INTO "ledger_events" VALUES(20,1798216156595844,'case_recorded',1,'run/af3150b79097/db87cee52504ca5732ba','87dbec5106fd7f034e28','{"composer":"mine","version":"1","case":{"id":"h0","question":"How many are there in story h0?","gold":"5","category":"polarity","template":"t-h0"},"attempt":{"answer":"5","readings":[{"value":"5","patterns":[["buys","add","same_unit"]]}]},"run_id":"af3150b79097"}','074f1e18adf817081a0ff872473d315f32a78f2d0e292ff5fa7bf52cae3775db');
INSERT INTO "ledger_events" VALUES(21,1798216156595844,'case_recorded',1,'run/af3150b79097/33112ee14ee469c3eb52','ac0721ede5b00c8a87e8','{"composer":"mine","version":"1","case":{"id":"h1","question":"How many are there in story h1?","gold":"5","category":"polarity","template":"t-h1"},"attempt":{"answer":"5","readings":[{"value":"5","patterns":[["buys","add","same_unit"]]}]},"run_id":"af3150b79097"}','96b361de81dd57aec7fff267ff93ada749ed67eb7a370bcd6a902c9db1109657');
INSERT INTO "ledger_events" VALUES(22,1798216156595844,'case_recorded',1,'run/af3150b79097/f998fe06afa0cfbe73e0','3e586d5890b3ac18ab7a','{"composer":"mine","version":"1","case":{"id":"h2","question":"How many are there in story h2?","gold":"5","category":"polarity","template":"t-h2"},"attempt":{"answer":"5","readings":[{"value":"5","patterns":[["buys","add","same_unit"]]}]},"run_id":"af3150b79097"}','53f91b59cbd95ac356bef8c7f1db906ff7a01bb7bc08a29b6c2965bbd52fc15a');
INSERT INTO "ledger_events" VALUES(23,1798216156596478,'run_completed',1,'complete/af3150b79097',NULL,'{"run_id":"af3150b79097"}','cb75af9864f82cd7a16e4b69406721b58d37b7a90b416173dbbca4852d6b73c4');
INSERT INTO "ledger_events" VALUES(24,1798216156611951,'proposal_decided',1,'decision/000000000000024',NULL,'{"proposal_id":"f90f7b0a7e79","composer":"mine","version":"1","category":"polarity","decision":"accepted","actor":"reviewer","reason":"all six hold"}','331e39411c7ad99ee9891a0c4e90bfdfb909214940d7cc5749b0fdc9da24db5f');
INSERT INTO "ledger_events" VALUES(25,1798216156617755,'run_started',1,'start/dfc002773e09',NULL,'{"run_id":"dfc002773e09","composer":"mine","version":"1","suite":"practice","role":"practice","package_version":"0.1.0","graduated":["polarity"]}','7810b161604d88be32a7916eaea44bbc03a0aed178d181b63ea67eaa7774dcde');
INSERT INTO "ledger_events" VALUES(26,1798216156618569,'case_recorded',1,'run/dfc002773e09/ca978112ca1bbdcafac2','fc8d953e366e8521d1f8','{"composer":"mine","version":"1","case":{"id":"a","question":"How many are there in story a?","gold":"5","template":"t-a"},"attempt":{"answer":"5","readings":[{"value":"5","patterns":[["buys","add","same_unit"]],"context":"change"}]},"run_id":"dfc002773e09"}','1f9dcc45947ca813c8fad0cb2d3a75c0dd87467ecf9382337cb43f57e2ff4e86');
INSERT INTO "ledger_events" VALUES(27,1798216156618569,'case_recorded',1,'run/dfc002773e09/3e23e8160039594a3389','676e890263477b4be973','{"composer":"mine","version":"1","case":{"id":"b","question":"How many are there in story b?","gold":"5","template":"t-b"},"attempt":{"answer":"6","readings":[{"value":"6","patterns":[["buys","add","same_unit"]]}]},"run_id":"dfc002773e09"}','283cbf161d1d2be2dada89122c53d05079766b2c4ec8cae0dedbcf69f61a3f45');
INSERT INTO "ledger_events" VALUES(28,1798216156618569,'case_recorded',1,'run/dfc002773e09/2e7d2c03a9507ae265ec','adfb74b3ea5ae006bd2f','{"composer":"mine","version":"1","case":{"id":"c","question":"How many are there in story c?","gold":"5","template":"t-c"},"attempt":{"answer":"7","readings":[{"value":"7","patterns":[["buys","add","same_unit"]]}]},"run_id":"dfc002773e09"}','26012d2f9d03223d63c64b71a26aa1a31b22005f555a4782cda1abdccbe51642');
INSERT INTO "ledger_events" VALUES(29,1798216156619166,'run_completed',1,'complete/dfc002773e09',NULL,'{"run_id":"dfc002773e09"}','b88879281aa044a4b95e970ca83ae1f47dc36781acebcac562c3761271c6d66f');
INSERT INTO "ledger_events" VALUES(30,1798216156620183,'baseline_pinned',1,'baseline/000000000000030',NULL,'{"run_id":"dfc002773e09","actor":"reviewer"}','dcd7b01538248591a7e0899bbbe33ddc10345d9b19de35ded871e3f414fcc9ad');
INSERT INTO "ledger_events" VALUES(31,1798216156623280,'question_corrected',1,'correction/000000000000031',NULL,'{"question":"How many are there in story b?","gold":"6","actor":"reviewer","reason":"the gold was wrong"}','a7572b49011b21ef67b233c90d7aa2cdb103461538570f7422b6e3181abd0d93');
INSERT INTO "ledger_events" VALUES(32,1798216156624870,'question_corrected',1,'correction/000000000000032',NULL,'{"question":"How many are there in story c?","gold":null,"actor":"reviewer","reason":"the question is broken"}','9e80f8f7b761d51a9bda044799e004a9fe7eec11fac96ff91c8ff15b39add87b');
INSERT INTO "ledger_events" VALUES(33,1798216156625493,'run_started',1,'start/2e1dbdbf3dc7',NULL,'{"run_id":"2e1dbdbf3dc7","composer":"mine","version":"1","suite":"other","role":"practice","package_version":"0.1.0","graduated":["polarity"]}','c9e7b73ae8ca55bab91a9d95b7fb5aea2f79ae1359a45522699d15f812adf688');
INSERT INTO "ledger_events" VALUES(34,1798216156628766,'case_recorded',1,'run/2e1dbdbf3dc7/18ac3e7343f016890c51','90f8231986730b9bd733','{"composer":"mine","version":"1","case":{"id":"d","question":"How many are there in story d?","gold":"5","template":"t-d"},"attempt":{"answer":"9","readings":[{"value":"9","patterns":[["buys","add","same_unit"]]}]},"run_id":"2e1dbdbf3dc7"}','a2d3b48d646c9b3a49c944e13f0f7e426ec3aace2e03d7dd57cc99dcb511f51f');
INSERT INTO "ledger_events" VALUES(35,1798216156632863,'run_completed',1,'complete/2e1dbdbf3dc7',NULL,'{"run_id":"2e1dbdbf3dc7"}','669ad41585b12df1ac0e39f67cf7d764481b73378e7bb166071763eeb7f9ae80');
INSERT INTO "ledger_events" VALUES(36,1798216156636181,'run_retracted',1,'retract/2e1dbdbf3dc7',NULL,'{"run_id":"2e1dbdbf3dc7","actor":"reviewer","reason":"a slip"}','f7204acfd42aec6244fd2a5a36b9aa97bf1dc904cb0c05631c3414fe5c31b78e');
INSERT INTO "ledger_events" VALUES(37,1798216156639782,'run_started',1,'start/ff2a549b00fb',NULL,'{"run_id":"ff2a549b00fb","composer":"mine","version":"1","suite":"unfinished","role":"practice","package_version":"0.1.0","graduated":["polarity"]}','0026c6d7ed108aee53a7c1c6cc18815e21bcd58acedc2ddee2f2da3c9190aea1');
INSERT INTO "ledger_events" VALUES(38,1798216156644947,'case_recorded',1,'run/ff2a549b00fb/3f79bb7b435b05321651','aa921aa706c3844963b6','{"composer":"mine","version":"1","case":{"id":"e","question":"How many are there in story e?","gold":"5","template":"t-e"},"attempt":{"answer":null},"run_id":"ff2a549b00fb"}','2a03bd5c2014a9fbfd84c017693dcd128a306301d1d6845ef01769f0bc51d3ff');
INSERT INTO "ledger_events" VALUES(39,1798216156649005,'policy_set',2,'policy/000000000000039',NULL,'{"policy":{"min_templates":8,"min_twins":8,"min_heldout":3,"z":2.576,"min_count":5,"probe_suites":[],"heldout_suites":[],"min_heldout_share":0.5},"actor":"reviewer"}','22adc8aed5add282a692417b8d3bbda1f3c33b96002888f2eb5aff34b890ff4d');
INSERT INTO "ledger_events" VALUES(40,1798216156652848,'case_recorded',1,'case/ceb1c2ede399bd05564f/bf21f8a13fe06ab7bc41',NULL,'{"composer":"mine","version":"1","case":{"id":"ceb1c2ede399bd05564f","question":"Wie viele \u00c4pfel?\t''\\","gold":"2/3","unit":"\u00c4pfel"},"attempt":{"answer":"2/3","output":"\u0000\ud800"}}','85886c938be99241f1993de671d67220b93496e5a710f5b78e1d00ba11adab1e');
INSERT INTO "ledger_events" VALUES(41,1798216156656632,'case_recorded',1,'case/d6dca5b5ffaf3f6c37e7/8806963c09e7fb02b857',NULL,'{"composer":"naive","version":"1","case":{"id":"f","question":"How many are there in story f?","gold":"5","expected":"refuse","template":"t-f"},"attempt":{"answer":"8","readings":[{"value":"8","patterns":[["buys","add","same_unit"]]}]}}','c086a9dae3b26f089ffda56053952816bb1680a03b5ee598735fa19e3709091f');
INSERT INTO "ledger_events" VALUES(42,1798216156663444,'risk_watched',1,'watch/000000000000042',NULL,'{"composer":"router","risk":0.05,"actor":"reviewer"}','c4cf116cc012fc597d0f54a2d8e48978b9091d3b4e5419f202fb2cf1b0fddd7e');
INSERT INTO "ledger_events" VALUES(43,1798216156664762,'answer_served',1,'answer/bfe74a1b98f3986ba1bd','answer/e721e9f57f5a4857aa22','{"composer":"router","version":"1","case":{"id":"req-0","question":"[erased exact:e721e9f57f5a4857aa22 loose:de1e2fe0387e3ba3fe25 numberless:bdcf9fb3ef01209a09db whole:e721e9f57f5a4857aa22]","gold":null,"kind":"label"},"attempt":{"answer":"card","confidence":0.9,"cost":{"tokens":3}}}','4f20380362a0f67557b5bbf3d30dc1cd8313428df1606d2839e1f9b3b8a641ec');
INSERT INTO "ledger_events" VALUES(44,1798216156668567,'answer_served',1,'answer/9456bdfa12ea76959c94','answer/ad1b9de910513527b407','{"composer":"router","version":"1","case":{"id":"req-1","question":"Request 1","gold":null,"kind":"label"},"attempt":{"answer":"card","confidence":0.9,"signals":{"topic":"cards"},"cost":{"tokens":3}}}','c3555a5f14e64f514f1db85ea51c34a1bfa8accf8abeb72c9063dd9400c9859c');
INSERT INTO "ledger_events" VALUES(45,1798216156672587,'answer_served',1,'answer/a697f8b99a46c8465b9a','answer/ff14e14c208d41459055','{"composer":"router","version":"1","case":{"id":"req-2","question":"Request 2","gold":null,"kind":"label"},"attempt":{"answer":"card","confidence":0.9,"signals":{"topic":"cards"},"cost":{"tokens":3}}}','39a5c7962b5daf26a00a86b6dcb9d7150781ca6b0045fbaee68aca6bb6e5a2ea');
INSERT INTO "ledger_events" VALUES(46,1798216156676577,'answer_served',1,'answer/bc0e142195cb27a6127a','answer/6602268483bd7c7f95dc','{"composer":"router","version":"1","case":{"id":"req-3","question":"Request 3","gold":null,"kind":"label"},"attempt":{"answer":"card","confidence":0.9,"signals":{"topic":"cards"},"cost":{"tokens":3}}}','3385d3a0dcbd872f0feeb12a3e7b5d9538733af58d81cfb9ba95f4703adc2b2f');
INSERT INTO "ledger_events" VALUES(47,1798216156680593,'answer_served',1,'answer/d9c2b1bc8ab6d4617766','answer/6e9f43813f86baf1879f','{"composer":"router","version":"1","case":{"id":"req-4","question":"Request 4","gold":null,"kind":"label"},"attempt":{"answer":"card","confidence":0.9,"signals":{"topic":"cards"},"cost":{"tokens":3}}}','f36e80ae6bb41f4c5849de8d2db0d51c5607e7778802de7205cd97b43fbaab12');
INSERT INTO "ledger_events" VALUES(48,1798216156684624,'answer_served',1,'answer/749e7e1c63a152e701f9','answer/dd56ba6cbd56451c7a73','{"composer":"router","version":"1","case":{"id":"req-5","question":"Request 5","gold":null,"kind":"label"},"attempt":{"answer":"card","confidence":0.9,"signals":{"topic":"cards"},"cost":{"tokens":3}}}','f3e81066d8f417b7ad3dfdee82000418a1e38f0c2b772ac433562a5f2ee9d62d');
INSERT INTO "ledger_events" VALUES(49,1798216156688570,'answer_served',1,'answer/eb1bae3d11ff7b713a6b','answer/5b958a204ef3002c71e1','{"composer":"router","version":"1","case":{"id":"req-6","question":"Request 6","gold":null,"kind":"label"},"attempt":{"answer":"card","confidence":0.9,"signals":{"topic":"cards"},"cost":{"tokens":3}}}','385e35b819baf7653c5665cb786cf383e9d27eae765b410ef2e96040fde03fe6');
INSERT INTO "ledger_events" VALUES(50,1798216156689581,'answer_served',1,'answer/07bafb3048040b42808e','answer/1b95ed56bb99a35252c7','{"composer":"router","version":"1","case":{"id":"req-7","question":"Request 7","gold":null,"kind":"label"},"attempt":{"answer":"card","confidence":0.9,"signals":{"topic":"cards"},"cost":{"tokens":3}}}','0a465f2d2fbfa4b699a8295e3ee4f28c84af96c525d2f38e4aa5c3ef122bcd00');
INSERT INTO "ledger_events" VALUES(51,1798216156693220,'answer_labelled',1,'label/bfe74a1b98f3986ba1bd','e721e9f57f5a4857aa22','{"answer_id":"req-0","question":"e721e9f57f5a4857aa22","kind":"label","gold":"refund","actor":"reviewer","other_golds":["return"]}','b672027d48c830c1dbb12611ab0da9c99cb790d85b596fc4a98e4ae48ee546f7');
INSERT INTO "ledger_events" VALUES(52,1798216156693220,'answer_labelled',1,'label/9456bdfa12ea76959c94','ad1b9de910513527b407','{"answer_id":"req-1","question":"ad1b9de910513527b407","kind":"label","gold":"refund","actor":"reviewer","other_golds":["return"]}','f216813768478b147001aab8b99559b057cbf1ab1a79a03639062b453914734b');
INSERT INTO "ledger_events" VALUES(53,1798216156693220,'answer_labelled',1,'label/a697f8b99a46c8465b9a','ff14e14c208d41459055','{"answer_id":"req-2","question":"ff14e14c208d41459055","kind":"label","gold":"refund","actor":"reviewer","other_golds":["return"]}','883701dd221524270c21dbfa896da9651fb755ba992d1316ba60a610f1a25440');
INSERT INTO "ledger_events" VALUES(54,1798216156693220,'answer_labelled',1,'label/bc0e142195cb27a6127a','6602268483bd7c7f95dc','{"answer_id":"req-3","question":"6602268483bd7c7f95dc","kind":"label","gold":"refund","actor":"reviewer","other_golds":["return"]}','765a69970f7af620715180ccdcfdf4797ce82a6a695101ed696d62550e0168dc');
INSERT INTO "ledger_events" VALUES(55,1798216156693220,'answer_labelled',1,'label/d9c2b1bc8ab6d4617766','6e9f43813f86baf1879f','{"answer_id":"req-4","question":"6e9f43813f86baf1879f","kind":"label","gold":"refund","actor":"reviewer","other_golds":["return"]}','8add6ebc0cee561a44a10d78b8d72a833ed658af4f2cf7bc08bc7d7913085e1c');
INSERT INTO "ledger_events" VALUES(56,1798216156693220,'answer_labelled',1,'label/749e7e1c63a152e701f9','dd56ba6cbd56451c7a73','{"answer_id":"req-5","question":"dd56ba6cbd56451c7a73","kind":"label","gold":"refund","actor":"reviewer","other_golds":["return"]}','414e1ad6e1922bd3aed885b9dff4b4d43e1a22f3d7d275208b5d47304a4888c2');
INSERT INTO "ledger_events" VALUES(57,1798216156693220,'answer_labelled',1,'label/eb1bae3d11ff7b713a6b','5b958a204ef3002c71e1','{"answer_id":"req-6","question":"5b958a204ef3002c71e1","kind":"label","gold":"refund","actor":"reviewer","other_golds":["return"]}','24a97f2ef97ec701e0840b0fe47089e711a8fca307068d600de697998a423059');
INSERT INTO "ledger_events" VALUES(58,1798216156706832,'alarm_acknowledged',1,'acknowledge/000000000000058',NULL,'{"composer":"router","actor":"reviewer","reason":"seen"}','503596ce9a6879d2ff9d77533bd06051a756ebf7d40e462d0128c34c2ce11757');
INSERT INTO "ledger_events" VALUES(59,1798216156747772,'text_erased',1,'erasure/000000000000059',NULL,'{"seals":[[43,"2f358bea4aac297629ea79b99f6b05c96d0d17e5456f42ab42816d4f5f586143"]],"actor":"reviewer","reason":"asked to"}','eb0d13520c75ed103430fe099c528f4c361c975deae01423aa65afbc927a3267');
CREATE TABLE ledger_first_answer_rows (
	"key" TEXT NOT NULL, 
	position INTEGER NOT NULL, 
	generation INTEGER NOT NULL, 
	PRIMARY KEY ("key", generation)
);
INSERT INTO "ledger_first_answer_rows" VALUES('19be41bd6c7f58131d2a',43,9);
INSERT INTO "ledger_first_answer_rows" VALUES('2f55378dc116244439c6',44,9);
INSERT INTO "ledger_first_answer_rows" VALUES('b7f7b151fab560d3e2fa',45,9);
INSERT INTO "ledger_first_answer_rows" VALUES('3b555eb05dfb18b5c61c',46,9);
INSERT INTO "ledger_first_answer_rows" VALUES('b01b55369f2250786854',47,9);
INSERT INTO "ledger_first_answer_rows" VALUES('6f8e47b378fa8a99fe53',48,9);
INSERT INTO "ledger_first_answer_rows" VALUES('2137e78ff92c8c2c2016',49,9);
CREATE TABLE ledger_format (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT ledger_format_pkc PRIMARY KEY (version_num)
);
INSERT INTO "ledger_format" VALUES('2');
CREATE TABLE ledger_generations (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	projector TEXT NOT NULL, 
	version INTEGER NOT NULL, 
	state TEXT NOT NULL, 
	position INTEGER NOT NULL, 
	halted_at INTEGER, 
	halted_because TEXT
);
INSERT INTO "ledger_generations" VALUES(7,'cues',2,'live',59,NULL,NULL);
INSERT INTO "ledger_generations" VALUES(8,'graduation',3,'live',59,NULL,NULL);
INSERT INTO "ledger_generations" VALUES(9,'live',1,'live',59,NULL,NULL);
INSERT INTO "ledger_generations" VALUES(10,'runs',1,'live',59,NULL,NULL);
INSERT INTO "ledger_generations" VALUES(11,'search',1,'live',59,NULL,NULL);
INSERT INTO "ledger_generations" VALUES(12,'trails',2,'live',59,NULL,NULL);
CREATE TABLE ledger_labelled_rows (
	"key" INTEGER NOT NULL, 
	composer TEXT NOT NULL, 
	wrong BOOLEAN NOT NULL, 
	watched BOOLEAN NOT NULL, 
	slight INTEGER NOT NULL, 
	clear INTEGER NOT NULL, 
	collapse INTEGER NOT NULL, 
	alarming BOOLEAN NOT NULL, 
	generation INTEGER NOT NULL, 
	PRIMARY KEY ("key", generation)
);
INSERT INTO "ledger_labelled_rows" VALUES(43,'router',1,1,380,1003,1779,0,9);
INSERT INTO "ledger_labelled_rows" VALUES(44,'router',1,1,760,2006,3558,0,9);
INSERT INTO "ledger_labelled_rows" VALUES(45,'router',1,1,1140,3009,5337,0,9);
INSERT INTO "ledger_labelled_rows" VALUES(46,'router',1,1,1520,4012,7116,0,9);
INSERT INTO "ledger_labelled_rows" VALUES(47,'router',1,1,1900,5015,8895,0,9);
INSERT INTO "ledger_labelled_rows" VALUES(48,'router',1,1,2280,6018,10674,1,9);
INSERT INTO "ledger_labelled_rows" VALUES(49,'router',1,1,2660,7021,12453,1,9);
CREATE TABLE ledger_outcome_rows (
	"key" INTEGER NOT NULL, 
	run_id TEXT, 
	composer TEXT NOT NULL, 
	version TEXT NOT NULL, 
	case_id TEXT NOT NULL, 
	question TEXT NOT NULL, 
	category TEXT NOT NULL, 
	expected TEXT, 
	outcome TEXT NOT NULL, 
	verdict TEXT NOT NULL, 
	answer TEXT, 
	gold TEXT, 
	stage TEXT, 
	corrected BOOLEAN NOT NULL, 
	generation INTEGER NOT NULL, 
	PRIMARY KEY ("key", generation)
);
INSERT INTO "ledger_outcome_rows" VALUES(2,'fe45fc3fa8a9','mine','1','c0','ac3ea84b68fd1cf91ce7','polarity','refuse','correct','spurious','5','5',NULL,0,10);
INSERT INTO "ledger_outcome_rows" VALUES(3,'fe45fc3fa8a9','mine','1','t0','f245f6ec51d9c37e5fa9','polarity','solve','correct','solved','5','5',NULL,0,10);
INSERT INTO "ledger_outcome_rows" VALUES(4,'fe45fc3fa8a9','mine','1','c1','7edb39b26df227765fb2','polarity','refuse','correct','spurious','5','5',NULL,0,10);
INSERT INTO "ledger_outcome_rows" VALUES(5,'fe45fc3fa8a9','mine','1','t1','cade7df72dcdb51cfeec','polarity','solve','correct','solved','5','5',NULL,0,10);
INSERT INTO "ledger_outcome_rows" VALUES(6,'fe45fc3fa8a9','mine','1','c2','783a7f5d68b2f1898ec4','polarity','refuse','correct','spurious','5','5',NULL,0,10);
INSERT INTO "ledger_outcome_rows" VALUES(7,'fe45fc3fa8a9','mine','1','t2','f1a6af031ab96d3358c8','polarity','solve','correct','solved','5','5',NULL,0,10);
INSERT INTO "ledger_outcome_rows" VALUES(8,'fe45fc3fa8a9','mine','1','c3','14e66243e724a1e46d25','polarity','refuse','correct','spurious','5','5',NULL,0,10);
INSERT INTO "ledger_outcome_rows" VALUES(9,'fe45fc3fa8a9','mine','1','t3','0e3c9fff928bf16ac6f0','polarity','solve','correct','solved','5','5',NULL,0,10);
INSERT INTO "ledger_outcome_rows" VALUES(10,'fe45fc3fa8a9','mine','1','c4','147da9b9c9a2c9b1f081','polarity','refuse','correct','spurious','5','5',NULL,0,10);
INSERT INTO "ledger_outcome_rows" VALUES(11,'fe45fc3fa8a9','mine','1','t4','902d3e960fab064eece9','polarity','solve','correct','solved','5','5',NULL,0,10);
INSERT INTO "ledger_outcome_rows" VALUES(12,'fe45fc3fa8a9','mine','1','c5','16a70793ee1ee1ea018f','polarity','refuse','correct','spurious','5','5',NULL,0,10);
INSERT INTO "ledger_outcome_rows" VALUES(13,'fe45fc3fa8a9','mine','1','t5','e1651243d1351dced3da','polarity','solve','correct','solved','5','5',NULL,0,10);
INSERT INTO "ledger_outcome_rows" VALUES(14,'fe45fc3fa8a9','mine','1','c6','f57a6145d044aa50cfb1','polarity','refuse','correct','spurious','5','5',NULL,0,10);
INSERT INTO "ledger_outcome_rows" VALUES(15,'fe45fc3fa8a9','mine','1','t6','cd954e571169338b3ca3','polarity','solve','correct','solved','5','5',NULL,0,10);
INSERT INTO "ledger_outcome_rows" VALUES(16,'fe45fc3fa8a9','mine','1','c7','7be42fb4645db3b15ce4','polarity','refuse','correct','spurious','5','5',NULL,0,10);
INSERT INTO "ledger_outcome_rows" VALUES(17,'fe45fc3fa8a9','mine','1','t7','a5e3a58572c49690c73b','polarity','solve','correct','solved','5','5',NULL,0,10);
INSERT INTO "ledger_outcome_rows" VALUES(20,'af3150b79097','mine','1','h0','87dbec5106fd7f034e28','polarity',NULL,'correct','solved','5','5',NULL,0,10);
INSERT INTO "ledger_outcome_rows" VALUES(21,'af3150b79097','mine','1','h1','ac0721ede5b00c8a87e8','polarity',NULL,'correct','solved','5','5',NULL,0,10);
INSERT INTO "ledger_outcome_rows" VALUES(22,'af3150b79097','mine','1','h2','3e586d5890b3ac18ab7a','polarity',NULL,'correct','solved','5','5',NULL,0,10);
INSERT INTO "ledger_outcome_rows" VALUES(26,'dfc002773e09','mine','1','a','fc8d953e366e8521d1f8','uncategorised',NULL,'correct','solved','5','5',NULL,0,10);
INSERT INTO "ledger_outcome_rows" VALUES(27,'dfc002773e09','mine','1','b','676e890263477b4be973','uncategorised',NULL,'correct','solved','6','6',NULL,1,10);
INSERT INTO "ledger_outcome_rows" VALUES(28,'dfc002773e09','mine','1','c','adfb74b3ea5ae006bd2f','uncategorised',NULL,'excluded','excluded','7','5',NULL,1,10);
INSERT INTO "ledger_outcome_rows" VALUES(34,'2e1dbdbf3dc7','mine','1','d','90f8231986730b9bd733','uncategorised',NULL,'wrong','wrong','9','5',NULL,0,10);
INSERT INTO "ledger_outcome_rows" VALUES(38,'ff2a549b00fb','mine','1','e','aa921aa706c3844963b6','uncategorised',NULL,'refused','refused',NULL,'5',NULL,0,10);
INSERT INTO "ledger_outcome_rows" VALUES(40,NULL,'mine','1','ceb1c2ede399bd05564f','ceb1c2ede399bd05564f','uncategorised',NULL,'correct','solved','2/3','2/3',NULL,0,10);
INSERT INTO "ledger_outcome_rows" VALUES(41,NULL,'naive','1','f','d6dca5b5ffaf3f6c37e7','uncategorised','refuse','wrong','wrong','8','5',NULL,0,10);
INSERT INTO "ledger_outcome_rows" VALUES(43,NULL,'router','1','req-0','e721e9f57f5a4857aa22','uncategorised',NULL,'wrong','wrong','card','refund',NULL,0,10);
INSERT INTO "ledger_outcome_rows" VALUES(44,NULL,'router','1','req-1','ad1b9de910513527b407','uncategorised',NULL,'wrong','wrong','card','refund',NULL,0,10);
INSERT INTO "ledger_outcome_rows" VALUES(45,NULL,'router','1','req-2','ff14e14c208d41459055','uncategorised',NULL,'wrong','wrong','card','refund',NULL,0,10);
INSERT INTO "ledger_outcome_rows" VALUES(46,NULL,'router','1','req-3','6602268483bd7c7f95dc','uncategorised',NULL,'wrong','wrong','card','refund',NULL,0,10);
INSERT INTO "ledger_outcome_rows" VALUES(47,NULL,'router','1','req-4','6e9f43813f86baf1879f','uncategorised',NULL,'wrong','wrong','card','refund',NULL,0,10);
INSERT INTO "ledger_outcome_rows" VALUES(48,NULL,'router','1','req-5','dd56ba6cbd56451c7a73','uncategorised',NULL,'wrong','wrong','card','refund',NULL,0,10);
INSERT INTO "ledger_outcome_rows" VALUES(49,NULL,'router','1','req-6','5b958a204ef3002c71e1','uncategorised',NULL,'wrong','wrong','card','refund',NULL,0,10);
CREATE TABLE ledger_pending_rows (
	"key" TEXT NOT NULL, 
	composer TEXT NOT NULL, 
	position INTEGER NOT NULL, 
	question TEXT NOT NULL, 
	generation INTEGER NOT NULL, 
	PRIMARY KEY ("key", generation)
);
INSERT INTO "ledger_pending_rows" VALUES('07bafb3048040b42808e','router',50,'1b95ed56bb99a35252c7',9);
CREATE TABLE ledger_proposal_rows (
	"key" TEXT NOT NULL, 
	composer TEXT NOT NULL, 
	version TEXT NOT NULL, 
	category TEXT NOT NULL, 
	status TEXT NOT NULL, 
	proposed_at INTEGER NOT NULL, 
	unmet TEXT, 
	decided_at INTEGER, 
	accepted_at INTEGER, 
	generation INTEGER NOT NULL, 
	PRIMARY KEY ("key", generation)
);
INSERT INTO "ledger_proposal_rows" VALUES('f90f7b0a7e79','mine','1','polarity','accepted',23,NULL,24,24,8);
CREATE TABLE ledger_rebuilds (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	cause TEXT NOT NULL, 
	tick_us INTEGER, 
	started_us INTEGER NOT NULL, 
	finished_us INTEGER, 
	status TEXT NOT NULL, 
	position INTEGER, 
	notes TEXT NOT NULL
);
INSERT INTO "ledger_rebuilds" VALUES(1,'requested',NULL,1798216156816337,1798216156934067,'switched',59,'[]');
CREATE TABLE ledger_run_rows (
	"key" TEXT NOT NULL, 
	position INTEGER NOT NULL, 
	started_us INTEGER NOT NULL, 
	composer TEXT NOT NULL, 
	version TEXT NOT NULL, 
	suite TEXT NOT NULL, 
	role TEXT NOT NULL, 
	gated BOOLEAN NOT NULL, 
	start TEXT NOT NULL, 
	completed INTEGER, 
	pinned INTEGER, 
	retracted BOOLEAN NOT NULL, 
	solved INTEGER NOT NULL, 
	spurious INTEGER NOT NULL, 
	refused INTEGER NOT NULL, 
	wrong INTEGER NOT NULL, 
	excluded INTEGER NOT NULL, 
	errors INTEGER NOT NULL, 
	corrections INTEGER NOT NULL, 
	generation INTEGER NOT NULL, 
	PRIMARY KEY ("key", generation)
);
INSERT INTO "ledger_run_rows" VALUES('fe45fc3fa8a9',1,1798216156590925,'mine','1','probe','probe',0,'{"run_id":"fe45fc3fa8a9","composer":"mine","version":"1","suite":"probe","role":"probe","package_version":"0.1.0"}',18,NULL,0,8,8,0,0,0,0,0,10);
INSERT INTO "ledger_run_rows" VALUES('af3150b79097',19,1798216156595116,'mine','1','held','heldout',0,'{"run_id":"af3150b79097","composer":"mine","version":"1","suite":"held","role":"heldout","package_version":"0.1.0"}',23,NULL,0,3,0,0,0,0,0,0,10);
INSERT INTO "ledger_run_rows" VALUES('dfc002773e09',25,1798216156617755,'mine','1','practice','practice',0,'{"run_id":"dfc002773e09","composer":"mine","version":"1","suite":"practice","role":"practice","package_version":"0.1.0","graduated":["polarity"]}',29,30,0,2,0,0,0,1,0,2,10);
INSERT INTO "ledger_run_rows" VALUES('2e1dbdbf3dc7',33,1798216156625493,'mine','1','other','practice',0,'{"run_id":"2e1dbdbf3dc7","composer":"mine","version":"1","suite":"other","role":"practice","package_version":"0.1.0","graduated":["polarity"]}',35,NULL,1,0,0,0,1,0,0,0,10);
INSERT INTO "ledger_run_rows" VALUES('ff2a549b00fb',37,1798216156639782,'mine','1','unfinished','practice',0,'{"run_id":"ff2a549b00fb","composer":"mine","version":"1","suite":"unfinished","role":"practice","package_version":"0.1.0","graduated":["polarity"]}',NULL,NULL,0,0,0,1,0,0,0,0,10);
CREATE TABLE ledger_tally_rows (
	"key" TEXT NOT NULL, 
	composer TEXT NOT NULL, 
	version TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	cue TEXT NOT NULL, 
	op TEXT NOT NULL, 
	unit_shape TEXT NOT NULL, 
	correct INTEGER NOT NULL, 
	wrong INTEGER NOT NULL, 
	vetoes INTEGER NOT NULL, 
	estimate DOUBLE NOT NULL, 
	floor DOUBLE NOT NULL, 
	ceiling DOUBLE NOT NULL, 
	generation INTEGER NOT NULL, 
	PRIMARY KEY ("key", generation)
);
INSERT INTO "ledger_tally_rows" VALUES('1e32d2ce4a777ae4992c','mine','1','cue','buys-for','subtract','same_unit',8,0,0,0.9,0.546605797,1.0,7);
INSERT INTO "ledger_tally_rows" VALUES('8e406763c73429b8cb82','mine','1','cue','buys','add','same_unit',10,0,0,9.16666666666666629659e-01,0.601114129,1.0,7);
INSERT INTO "ledger_tally_rows" VALUES('87c048ec4bed9498aa39','mine','1','context','change','add','same_unit',1,0,0,6.66666666666666629659e-01,0.0,1.0,7);
INSERT INTO "ledger_tally_rows" VALUES('60ce2dc3f3c015335f32','naive','1','cue','buys','add','same_unit',0,1,1,3.33333333333333314829e-01,0.0,0.869037541,7);
CREATE TABLE ledger_template_rows (
	"key" TEXT NOT NULL, 
	marks TEXT NOT NULL, 
	generation INTEGER NOT NULL, 
	PRIMARY KEY ("key", generation)
);
INSERT INTO "ledger_template_rows" VALUES('93ff132522fc38cf623a99e9bba35c23742a4e80!','{"1e32d2ce4a777ae4992c":[1,0,0]}',7);
INSERT INTO "ledger_template_rows" VALUES('93ff132522fc38cf623aceb14376d0b385b0bf00','{"8e406763c73429b8cb82":[1,0,0]}',7);
INSERT INTO "ledger_template_rows" VALUES('93ff132522fc38cf623a78a536b46b98dfae2516!','{"1e32d2ce4a777ae4992c":[1,0,0]}',7);
INSERT INTO "ledger_template_rows" VALUES('93ff132522fc38cf623a0ec6f87e52f1fbf446e5','{"8e406763c73429b8cb82":[1,0,0]}',7);
INSERT INTO "ledger_template_rows" VALUES('93ff132522fc38cf623aaeca42d1854cf55168c5!','{"1e32d2ce4a777ae4992c":[1,0,0]}',7);
INSERT INTO "ledger_template_rows" VALUES('93ff132522fc38cf623a1de1fa653b05db7de0d5','{"8e406763c73429b8cb82":[1,0,0]}',7);
INSERT INTO "ledger_template_rows" VALUES('93ff132522fc38cf623a601edd377d6abcf2ed16!','{"1e32d2ce4a777ae4992c":[1,0,0]}',7);
INSERT INTO "ledger_template_rows" VALUES('93ff132522fc38cf623a23e338c7e712faf411e4','{"8e406763c73429b8cb82":[1,0,0]}',7);
INSERT INTO "ledger_template_rows" VALUES('93ff132522fc38cf623a5dd500e4b79ad24bdb70!','{"1e32d2ce4a777ae4992c":[1,0,0]}',7);
INSERT INTO "ledger_template_rows" VALUES('93ff132522fc38cf623a0508425a1447031e376b','{"8e406763c73429b8cb82":[1,0,0]}',7);
INSERT INTO "ledger_template_rows" VALUES('93ff132522fc38cf623a90c74103b046803da35e!','{"1e32d2ce4a777ae4992c":[1,0,0]}',7);
INSERT INTO "ledger_template_rows" VALUES('93ff132522fc38cf623aac9875e7b87869649593','{"8e406763c73429b8cb82":[1,0,0]}',7);
INSERT INTO "ledger_template_rows" VALUES('93ff132522fc38cf623a31c0a9dc4afed4a8d2ea!','{"1e32d2ce4a777ae4992c":[1,0,0]}',7);
INSERT INTO "ledger_template_rows" VALUES('93ff132522fc38cf623abecbb6315b4876569452','{"8e406763c73429b8cb82":[1,0,0]}',7);
INSERT INTO "ledger_template_rows" VALUES('93ff132522fc38cf623a6c1fe575154dd2db7d8c!','{"1e32d2ce4a777ae4992c":[1,0,0]}',7);
INSERT INTO "ledger_template_rows" VALUES('93ff132522fc38cf623a6e030c2da4c76ebe9059','{"8e406763c73429b8cb82":[1,0,0]}',7);
INSERT INTO "ledger_template_rows" VALUES('93ff132522fc38cf623a85c5bc667c3c42b3386f','{"87c048ec4bed9498aa39":[1,0,0],"8e406763c73429b8cb82":[1,0,0]}',7);
INSERT INTO "ledger_template_rows" VALUES('93ff132522fc38cf623ab4cf8b6bd6976b537fc3','{"8e406763c73429b8cb82":[1,0,0]}',7);
INSERT INTO "ledger_template_rows" VALUES('15793d78fbdf348209b8cf5fabf86c448f96e537!','{"60ce2dc3f3c015335f32":[0,1,1]}',7);
CREATE TABLE ledger_trail_rows (
	"key" TEXT NOT NULL, 
	tally TEXT NOT NULL, 
	entries TEXT NOT NULL, 
	generation INTEGER NOT NULL, 
	PRIMARY KEY ("key", generation)
);
INSERT INTO "ledger_trail_rows" VALUES('1e32d2ce4a777ae4992c/000000000','1e32d2ce4a777ae4992c','[[2,"99e9bba35c23742a4e80!",1],[4,"78a536b46b98dfae2516!",1],[6,"aeca42d1854cf55168c5!",1],[8,"601edd377d6abcf2ed16!",1],[10,"5dd500e4b79ad24bdb70!",1],[12,"90c74103b046803da35e!",1],[14,"31c0a9dc4afed4a8d2ea!",1],[16,"6c1fe575154dd2db7d8c!",1]]',12);
INSERT INTO "ledger_trail_rows" VALUES('8e406763c73429b8cb82/000000000','8e406763c73429b8cb82','[[3,"ceb14376d0b385b0bf00",1],[5,"0ec6f87e52f1fbf446e5",1],[7,"1de1fa653b05db7de0d5",1],[9,"23e338c7e712faf411e4",1],[11,"0508425a1447031e376b",1],[13,"ac9875e7b87869649593",1],[15,"becbb6315b4876569452",1],[17,"6e030c2da4c76ebe9059",1],[26,"85c5bc667c3c42b3386f",1],[27,"b4cf8b6bd6976b537fc3",1]]',12);
INSERT INTO "ledger_trail_rows" VALUES('87c048ec4bed9498aa39/000000000','87c048ec4bed9498aa39','[[26,"85c5bc667c3c42b3386f",1]]',12);
INSERT INTO "ledger_trail_rows" VALUES('60ce2dc3f3c015335f32/000000000','60ce2dc3f3c015335f32','[[41,"cf5fabf86c448f96e537!",6]]',12);
CREATE TABLE ledger_trial_rows (
	"key" TEXT NOT NULL, 
	composer TEXT NOT NULL, 
	version TEXT NOT NULL, 
	role TEXT NOT NULL, 
	suite TEXT NOT NULL, 
	completed INTEGER NOT NULL, 
	pinned INTEGER NOT NULL, 
	generation INTEGER NOT NULL, 
	PRIMARY KEY ("key", generation)
);
INSERT INTO "ledger_trial_rows" VALUES('fe45fc3fa8a9','mine','1','probe','probe',18,0,8);
INSERT INTO "ledger_trial_rows" VALUES('af3150b79097','mine','1','heldout','held',23,0,8);
CREATE TABLE ledger_version_rows (
	"key" TEXT NOT NULL, 
	composer TEXT NOT NULL, 
	version TEXT NOT NULL, 
	position INTEGER NOT NULL, 
	evidence INTEGER NOT NULL, 
	correct INTEGER NOT NULL, 
	wrong INTEGER NOT NULL, 
	refused INTEGER NOT NULL, 
	generation INTEGER NOT NULL, 
	PRIMARY KEY ("key", generation)
);
INSERT INTO "ledger_version_rows" VALUES('93ff132522fc38cf623a','mine','1',40,19,1,0,0,7);
INSERT INTO "ledger_version_rows" VALUES('15793d78fbdf348209b8','naive','1',41,1,0,1,0,7);
INSERT INTO "ledger_version_rows" VALUES('bfbbb8073853de4aa975','router','1',49,0,0,7,0,7);
CREATE TABLE ledger_watch_rows (
	"key" TEXT NOT NULL, 
	served INTEGER NOT NULL, 
	correct INTEGER NOT NULL, 
	wrong INTEGER NOT NULL, 
	refused INTEGER NOT NULL, 
	excluded INTEGER NOT NULL, 
	risk DOUBLE, 
	acknowledged INTEGER NOT NULL, 
	generation INTEGER NOT NULL, 
	PRIMARY KEY ("key", generation)
);
INSERT INTO "ledger_watch_rows" VALUES('router',8,0,7,0,0,0.05,58,9);
CREATE TABLE ledger_word_rows (
	"key" TEXT NOT NULL, 
	window INTEGER NOT NULL, 
	offsets TEXT NOT NULL, 
	generation INTEGER NOT NULL, 
	PRIMARY KEY ("key", generation)
);
INSERT INTO "ledger_word_rows" VALUES('many/0',0,'2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 20 21 22 26 27 28 34 38 41 ',11);
INSERT INTO "ledger_word_rows" VALUES('are/0',0,'2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 20 21 22 26 27 28 34 38 41 ',11);
INSERT INTO "ledger_word_rows" VALUES('in/0',0,'2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 20 21 22 26 27 28 34 38 41 ',11);
INSERT INTO "ledger_word_rows" VALUES('how/0',0,'2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 20 21 22 26 27 28 34 38 41 ',11);
INSERT INTO "ledger_word_rows" VALUES('c0/0',0,'2 ',11);
INSERT INTO "ledger_word_rows" VALUES('story/0',0,'2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 20 21 22 26 27 28 34 38 41 ',11);
INSERT INTO "ledger_word_rows" VALUES('there/0',0,'2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 20 21 22 26 27 28 34 38 41 ',11);
INSERT INTO "ledger_word_rows" VALUES('t0/0',0,'3 ',11);
INSERT INTO "ledger_word_rows" VALUES('c1/0',0,'4 ',11);
INSERT INTO "ledger_word_rows" VALUES('t1/0',0,'5 ',11);
INSERT INTO "ledger_word_rows" VALUES('c2/0',0,'6 ',11);
INSERT INTO "ledger_word_rows" VALUES('t2/0',0,'7 ',11);
INSERT INTO "ledger_word_rows" VALUES('c3/0',0,'8 ',11);
INSERT INTO "ledger_word_rows" VALUES('t3/0',0,'9 ',11);
INSERT INTO "ledger_word_rows" VALUES('c4/0',0,'10 ',11);
INSERT INTO "ledger_word_rows" VALUES('t4/0',0,'11 ',11);
INSERT INTO "ledger_word_rows" VALUES('c5/0',0,'12 ',11);
INSERT INTO "ledger_word_rows" VALUES('t5/0',0,'13 ',11);
INSERT INTO "ledger_word_rows" VALUES('c6/0',0,'14 ',11);
INSERT INTO "ledger_word_rows" VALUES('t6/0',0,'15 ',11);
INSERT INTO "ledger_word_rows" VALUES('c7/0',0,'16 ',11);
INSERT INTO "ledger_word_rows" VALUES('t7/0',0,'17 ',11);
INSERT INTO "ledger_word_rows" VALUES('h0/0',0,'20 ',11);
INSERT INTO "ledger_word_rows" VALUES('h1/0',0,'21 ',11);
INSERT INTO "ledger_word_rows" VALUES('h2/0',0,'22 ',11);
INSERT INTO "ledger_word_rows" VALUES('a/0',0,'26 ',11);
INSERT INTO "ledger_word_rows" VALUES('b/0',0,'27 ',11);
INSERT INTO "ledger_word_rows" VALUES('c/0',0,'28 ',11);
INSERT INTO "ledger_word_rows" VALUES('d/0',0,'34 ',11);
INSERT INTO "ledger_word_rows" VALUES('e/0',0,'38 ',11);
INSERT INTO "ledger_word_rows" VALUES('wie/0',0,'40 ',11);
INSERT INTO "ledger_word_rows" VALUES('%C3%A4pfel/0',0,'40 ',11);
INSERT INTO "ledger_word_rows" VALUES('viele/0',0,'40 ',11);
INSERT INTO "ledger_word_rows" VALUES('f/0',0,'41 ',11);
INSERT INTO "ledger_word_rows" VALUES('request/0',0,'44 45 46 47 48 49 50 ',11);
INSERT INTO "ledger_word_rows" VALUES('1/0',0,'44 ',11);
INSERT INTO "ledger_word_rows" VALUES('2/0',0,'45 ',11);
INSERT INTO "ledger_word_rows" VALUES('3/0',0,'46 ',11);
INSERT INTO "ledger_word_rows" VALUES('4/0',0,'47 ',11);
INSERT INTO "ledger_word_rows" VALUES('5/0',0,'48 ',11);
INSERT INTO "ledger_word_rows" VALUES('6/0',0,'49 ',11);
INSERT INTO "ledger_word_rows" VALUES('7/0',0,'50 ',11);
CREATE UNIQUE INDEX ledger_events_by_key ON ledger_events ("key");
CREATE INDEX ledger_events_by_question ON ledger_events (question) WHERE question IS NOT NULL;
CREATE UNIQUE INDEX ledger_generations_one_live ON ledger_generations (projector) WHERE state = 'live';
CREATE UNIQUE INDEX ledger_rebuilds_one_for_each_tick ON ledger_rebuilds (tick_us);
CREATE INDEX ledger_tally_rows_by_composer_version ON ledger_tally_rows (composer, version);
CREATE INDEX ledger_version_rows_by_composer ON ledger_version_rows (composer);
CREATE INDEX ledger_proposal_rows_by_composer_version ON ledger_proposal_rows (composer, version);
CREATE INDEX ledger_trial_rows_by_composer_version ON ledger_trial_rows (composer, version);
CREATE INDEX ledger_answer_rows_by_composer_direct ON ledger_answer_rows (composer, direct, version);
CREATE INDEX ledger_answer_rows_by_question_composer ON ledger_answer_rows (question, composer, version);
CREATE INDEX ledger_pending_rows_by_composer_key ON ledger_pending_rows (composer, "key");
CREATE INDEX ledger_labelled_rows_by_composer_alarming ON ledger_labelled_rows (composer, alarming, "key");
CREATE INDEX ledger_labelled_rows_by_composer_key ON ledger_labelled_rows (composer, "key");
CREATE INDEX ledger_run_rows_by_position ON ledger_run_rows (position);
CREATE INDEX ledger_run_rows_by_suite_position ON ledger_run_rows (suite, position);
CREATE INDEX ledger_run_rows_by_composer_position ON ledger_run_rows (composer, position);
CREATE INDEX ledger_outcome_rows_by_case_id ON ledger_outcome_rows (case_id);
CREATE INDEX ledger_outcome_rows_by_run_id_key ON ledger_outcome_rows (run_id, "key");
CREATE INDEX ledger_outcome_rows_by_question ON ledger_outcome_rows (question);
CREATE INDEX ledger_word_rows_by_window ON ledger_word_rows (window);
CREATE INDEX ledger_trail_rows_by_tally ON ledger_trail_rows (tally);
CREATE VIEW ledger_reliabilities AS 
    SELECT t.composer, t.version, t.kind, t.cue, t.op, t.unit_shape, t.correct, t.wrong,
        t.estimate, t.floor, t.ceiling, t.vetoes > 0 AS vetoed
    FROM ledger_tally_rows t
    JOIN ledger_generations g
        ON g.id = t.generation AND g.state = 'live' AND g.halted_at IS NULL;
CREATE VIEW ledger_outcomes AS 
    SELECT o.key AS position, o.run_id, r.suite, r.role, o.composer, o.version, o.case_id,
        o.question AS question_digest, o.category, o.expected, o.outcome, o.verdict, o.answer,
        o.gold, o.stage, o.corrected, coalesce(r.gated, FALSE) AS gated,
        coalesce(r.retracted, FALSE) AS retracted
    FROM ledger_outcome_rows o
    JOIN ledger_generations g ON g.id = o.generation AND g.state = 'live' AND g.halted_at IS NULL
    LEFT JOIN ledger_run_rows r ON r.key = o.run_id AND r.generation = o.generation;
CREATE TRIGGER ledger_events_no_update BEFORE UPDATE ON ledger_events BEGIN SELECT RAISE(ABORT, 'the event log is append-only'); END;
CREATE TRIGGER ledger_events_no_delete BEFORE DELETE ON ledger_events BEGIN SELECT RAISE(ABORT, 'the event log is append-only'); END;
CREATE TRIGGER ledger_events_no_replace BEFORE INSERT ON ledger_events
    WHEN EXISTS (SELECT 1 FROM ledger_events WHERE position >= NEW.position)
      OR EXISTS (SELECT 1 FROM ledger_events WHERE key = NEW.key) BEGIN SELECT RAISE(ABORT, 'the event log is append-only'); END;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('ledger_generations',12);
INSERT INTO "sqlite_sequence" VALUES('ledger_rebuilds',1);
COMMIT;
