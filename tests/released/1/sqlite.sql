BEGIN TRANSACTION;
CREATE TABLE ledger_answer_rows (
	"key" TEXT NOT NULL, 
	composer TEXT NOT NULL, 
	version TEXT NOT NULL, 
	role TEXT NOT NULL, 
	suite TEXT NOT NULL, 
	question TEXT NOT NULL, 
	case_id TEXT NOT NULL, 
	answer TEXT NOT NULL, 
	times INTEGER NOT NULL, 
	generation INTEGER NOT NULL, 
	PRIMARY KEY ("key", generation)
);
INSERT INTO "ledger_answer_rows" VALUES('1976b99ce515c22c1405','mine','1','probe','probe','ac3ea84b68fd1cf91ce7','c0','5',1,6);
INSERT INTO "ledger_answer_rows" VALUES('fe34b945032fa028a659','mine','1','probe','probe','f245f6ec51d9c37e5fa9','t0','5',1,6);
INSERT INTO "ledger_answer_rows" VALUES('049d989d39c318332dff','mine','1','probe','probe','7edb39b26df227765fb2','c1','5',1,6);
INSERT INTO "ledger_answer_rows" VALUES('e6b84d8a3fb1410411a2','mine','1','probe','probe','cade7df72dcdb51cfeec','t1','5',1,6);
INSERT INTO "ledger_answer_rows" VALUES('f98a8b657b3223548193','mine','1','probe','probe','783a7f5d68b2f1898ec4','c2','5',1,6);
INSERT INTO "ledger_answer_rows" VALUES('5b7bdaef099adf237ed3','mine','1','probe','probe','f1a6af031ab96d3358c8','t2','5',1,6);
INSERT INTO "ledger_answer_rows" VALUES('2697df306cc984e3e727','mine','1','probe','probe','14e66243e724a1e46d25','c3','5',1,6);
INSERT INTO "ledger_answer_rows" VALUES('13fe57729a1c0c801c95','mine','1','probe','probe','0e3c9fff928bf16ac6f0','t3','5',1,6);
INSERT INTO "ledger_answer_rows" VALUES('0d38818fdfd24b73e5ef','mine','1','probe','probe','147da9b9c9a2c9b1f081','c4','5',1,6);
INSERT INTO "ledger_answer_rows" VALUES('14ea5c6be7fa9d304a0e','mine','1','probe','probe','902d3e960fab064eece9','t4','5',1,6);
INSERT INTO "ledger_answer_rows" VALUES('0b5174bdbc7e1aa09610','mine','1','probe','probe','16a70793ee1ee1ea018f','c5','5',1,6);
INSERT INTO "ledger_answer_rows" VALUES('5ab2ead815124da350b9','mine','1','probe','probe','e1651243d1351dced3da','t5','5',1,6);
INSERT INTO "ledger_answer_rows" VALUES('5953c6091d0de067ec42','mine','1','probe','probe','f57a6145d044aa50cfb1','c6','5',1,6);
INSERT INTO "ledger_answer_rows" VALUES('5708b16e1036e5ce5ee3','mine','1','probe','probe','cd954e571169338b3ca3','t6','5',1,6);
INSERT INTO "ledger_answer_rows" VALUES('f4edf2064bf32cbc9d3e','mine','1','probe','probe','7be42fb4645db3b15ce4','c7','5',1,6);
INSERT INTO "ledger_answer_rows" VALUES('0087842ab42cd5bbac6d','mine','1','probe','probe','a5e3a58572c49690c73b','t7','5',1,6);
INSERT INTO "ledger_answer_rows" VALUES('f65748923959a29db6e2','mine','1','heldout','held','87dbec5106fd7f034e28','h0','5',1,6);
INSERT INTO "ledger_answer_rows" VALUES('bec826d023bf901bc786','mine','1','heldout','held','ac0721ede5b00c8a87e8','h1','5',1,6);
INSERT INTO "ledger_answer_rows" VALUES('ec13959a9a56ba9f4e55','mine','1','heldout','held','3e586d5890b3ac18ab7a','h2','5',1,6);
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
INSERT INTO "ledger_events" VALUES(1,1798184791879377,'run_started',1,'start/d5d20e39ae62',NULL,'{"run_id":"d5d20e39ae62","composer":"mine","version":"1","suite":"probe","role":"probe","package_version":"0.1.0"}','9e27dd8c4ebd4ae13c4ef2abc500ead75d7ceb717a460bba74f1a65ea45167bb');
INSERT INTO "ledger_events" VALUES(2,1798184791891359,'case_recorded',1,'run/d5d20e39ae62/122c597083bd438b7f6d','ac3ea84b68fd1cf91ce7','{"composer":"mine","version":"1","case":{"id":"c0","question":"How many are there in story c0?","gold":"5","expected":"refuse","category":"polarity","pair_id":"t0","template":"t-c0"},"attempt":{"answer":"5","readings":[{"value":"5","patterns":[["buys-for","subtract","same_unit"]]}]},"run_id":"d5d20e39ae62"}','3d814abd163354a31401c38dec0366e5495fe5dab7a28d31e2d49d1908d09e54');
INSERT INTO "ledger_events" VALUES(3,1798184791891359,'case_recorded',1,'run/d5d20e39ae62/512f26ada3c3d634ac3c','f245f6ec51d9c37e5fa9','{"composer":"mine","version":"1","case":{"id":"t0","question":"How many are there in story t0?","gold":"5","expected":"solve","category":"polarity","pair_id":"c0","template":"t-t0"},"attempt":{"answer":"5","readings":[{"value":"5","patterns":[["buys","add","same_unit"]]}]},"run_id":"d5d20e39ae62"}','eac4a50b3f600a9456e30d8aa587b0e5e68c146401c4be6686e8bbdfbfac370a');
INSERT INTO "ledger_events" VALUES(4,1798184791891359,'case_recorded',1,'run/d5d20e39ae62/d0f631ca1ddba8db3bcf','7edb39b26df227765fb2','{"composer":"mine","version":"1","case":{"id":"c1","question":"How many are there in story c1?","gold":"5","expected":"refuse","category":"polarity","pair_id":"t1","template":"t-c1"},"attempt":{"answer":"5","readings":[{"value":"5","patterns":[["buys-for","subtract","same_unit"]]}]},"run_id":"d5d20e39ae62"}','be20eaceb510fd9fad59c93021a94a7d0903f0bc019d0bb8ce28e3870372fbdd');
INSERT INTO "ledger_events" VALUES(5,1798184791891359,'case_recorded',1,'run/d5d20e39ae62/628b49d96dcde97a430d','cade7df72dcdb51cfeec','{"composer":"mine","version":"1","case":{"id":"t1","question":"How many are there in story t1?","gold":"5","expected":"solve","category":"polarity","pair_id":"c1","template":"t-t1"},"attempt":{"answer":"5","readings":[{"value":"5","patterns":[["buys","add","same_unit"]]}]},"run_id":"d5d20e39ae62"}','95fd582980162d599dafad39e7e1586089714f89c6652e43685402f69b200c8f');
INSERT INTO "ledger_events" VALUES(6,1798184791891359,'case_recorded',1,'run/d5d20e39ae62/9c0abe51c6e6655d81de','783a7f5d68b2f1898ec4','{"composer":"mine","version":"1","case":{"id":"c2","question":"How many are there in story c2?","gold":"5","expected":"refuse","category":"polarity","pair_id":"t2","template":"t-c2"},"attempt":{"answer":"5","readings":[{"value":"5","patterns":[["buys-for","subtract","same_unit"]]}]},"run_id":"d5d20e39ae62"}','0d7f2e5cd79061373cdbe83e0a59c95ffb6d8ed82313e4737df9af324faa302a');
INSERT INTO "ledger_events" VALUES(7,1798184791891359,'case_recorded',1,'run/d5d20e39ae62/c44474038d459e40e471','f1a6af031ab96d3358c8','{"composer":"mine","version":"1","case":{"id":"t2","question":"How many are there in story t2?","gold":"5","expected":"solve","category":"polarity","pair_id":"c2","template":"t-t2"},"attempt":{"answer":"5","readings":[{"value":"5","patterns":[["buys","add","same_unit"]]}]},"run_id":"d5d20e39ae62"}','2df93fd0bd25c17367034a328d59dcb185c74cb79de0b6c831f3255bfe554891');
INSERT INTO "ledger_events" VALUES(8,1798184791891359,'case_recorded',1,'run/d5d20e39ae62/7c1c97df17c066924822','14e66243e724a1e46d25','{"composer":"mine","version":"1","case":{"id":"c3","question":"How many are there in story c3?","gold":"5","expected":"refuse","category":"polarity","pair_id":"t3","template":"t-c3"},"attempt":{"answer":"5","readings":[{"value":"5","patterns":[["buys-for","subtract","same_unit"]]}]},"run_id":"d5d20e39ae62"}','d476f3da798b8f76a2f42281aeba92a7d849fc87a3208f51e4cf7658646c6287');
INSERT INTO "ledger_events" VALUES(9,1798184791891359,'case_recorded',1,'run/d5d20e39ae62/cece8a9cecfb6c7e7ee4','0e3c9fff928bf16ac6f0','{"composer":"mine","version":"1","case":{"id":"t3","question":"How many are there in story t3?","gold":"5","expected":"solve","category":"polarity","pair_id":"c3","template":"t-t3"},"attempt":{"answer":"5","readings":[{"value":"5","patterns":[["buys","add","same_unit"]]}]},"run_id":"d5d20e39ae62"}','cb77e16c1b44470efca0de9fa667fec56abfd1ddb7ad3002b3dd45c5e8b52f32');
INSERT INTO "ledger_events" VALUES(10,1798184791891359,'case_recorded',1,'run/d5d20e39ae62/0012a3fa000c5dc26ee6','147da9b9c9a2c9b1f081','{"composer":"mine","version":"1","case":{"id":"c4","question":"How many are there in story c4?","gold":"5","expected":"refuse","category":"polarity","pair_id":"t4","template":"t-c4"},"attempt":{"answer":"5","readings":[{"value":"5","patterns":[["buys-for","subtract","same_unit"]]}]},"run_id":"d5d20e39ae62"}','b359183013e1654abd32c48f496584bbf1609b5b47328afda222e1f2c9b3d50b');
INSERT INTO "ledger_events" VALUES(11,1798184791891359,'case_recorded',1,'run/d5d20e39ae62/a2f1a68a3cf7bab14245','902d3e960fab064eece9','{"composer":"mine","version":"1","case":{"id":"t4","question":"How many are there in story t4?","gold":"5","expected":"solve","category":"polarity","pair_id":"c4","template":"t-t4"},"attempt":{"answer":"5","readings":[{"value":"5","patterns":[["buys","add","same_unit"]]}]},"run_id":"d5d20e39ae62"}','b6f71dd4c58adbda2ddb9e91e69c10e90c8dc48824e66a2e45b636349de2ab24');
INSERT INTO "ledger_events" VALUES(12,1798184791891359,'case_recorded',1,'run/d5d20e39ae62/d0bf3e6ee1d668de18c9','16a70793ee1ee1ea018f','{"composer":"mine","version":"1","case":{"id":"c5","question":"How many are there in story c5?","gold":"5","expected":"refuse","category":"polarity","pair_id":"t5","template":"t-c5"},"attempt":{"answer":"5","readings":[{"value":"5","patterns":[["buys-for","subtract","same_unit"]]}]},"run_id":"d5d20e39ae62"}','e3bab2c9b9f9c33e4635c16dfe07b1e293521292638d097a78368509133050fd');
INSERT INTO "ledger_events" VALUES(13,1798184791891359,'case_recorded',1,'run/d5d20e39ae62/f413e43d74f8178745c1','e1651243d1351dced3da','{"composer":"mine","version":"1","case":{"id":"t5","question":"How many are there in story t5?","gold":"5","expected":"solve","category":"polarity","pair_id":"c5","template":"t-t5"},"attempt":{"answer":"5","readings":[{"value":"5","patterns":[["buys","add","same_unit"]]}]},"run_id":"d5d20e39ae62"}','be7650adf7c2725ff30c834f8fdc7e4e1ba502cf666c6c38b0fe1fe85e87f174');
INSERT INTO "ledger_events" VALUES(14,1798184791891359,'case_recorded',1,'run/d5d20e39ae62/6db53c9d5a2ca72a85dd','f57a6145d044aa50cfb1','{"composer":"mine","version":"1","case":{"id":"c6","question":"How many are there in story c6?","gold":"5","expected":"refuse","category":"polarity","pair_id":"t6","template":"t-c6"},"attempt":{"answer":"5","readings":[{"value":"5","patterns":[["buys-for","subtract","same_unit"]]}]},"run_id":"d5d20e39ae62"}','4849d83e61354d26257a46edeeaaa76f610e6dd867c475d21e6128b590605477');
INSERT INTO "ledger_events" VALUES(15,1798184791891359,'case_recorded',1,'run/d5d20e39ae62/8a37b83c96f1aa17d63d','cd954e571169338b3ca3','{"composer":"mine","version":"1","case":{"id":"t6","question":"How many are there in story t6?","gold":"5","expected":"solve","category":"polarity","pair_id":"c6","template":"t-t6"},"attempt":{"answer":"5","readings":[{"value":"5","patterns":[["buys","add","same_unit"]]}]},"run_id":"d5d20e39ae62"}','09518af95b63f5cc74332cca024f1293a626154fc98ae2ed622674ee86a3176e');
INSERT INTO "ledger_events" VALUES(16,1798184791891359,'case_recorded',1,'run/d5d20e39ae62/f28d5b0d6f8be0da8446','7be42fb4645db3b15ce4','{"composer":"mine","version":"1","case":{"id":"c7","question":"How many are there in story c7?","gold":"5","expected":"refuse","category":"polarity","pair_id":"t7","template":"t-c7"},"attempt":{"answer":"5","readings":[{"value":"5","patterns":[["buys-for","subtract","same_unit"]]}]},"run_id":"d5d20e39ae62"}','2f20f018cb625cf89b9ed14050f51da350aba5fab3ee101e6cdfef4c5c0b876d');
INSERT INTO "ledger_events" VALUES(17,1798184791891359,'case_recorded',1,'run/d5d20e39ae62/3e6558d0cb97f9bd3e8a','a5e3a58572c49690c73b','{"composer":"mine","version":"1","case":{"id":"t7","question":"How many are there in story t7?","gold":"5","expected":"solve","category":"polarity","pair_id":"c7","template":"t-t7"},"attempt":{"answer":"5","readings":[{"value":"5","patterns":[["buys","add","same_unit"]]}]},"run_id":"d5d20e39ae62"}','fd81c957beeca22cec033002424ca4e19257c443a00d26a968769b6808b7db03');
INSERT INTO "ledger_events" VALUES(18,1798184791898581,'run_completed',1,'complete/d5d20e39ae62',NULL,'{"run_id":"d5d20e39ae62"}','e7c57916a22fe718231c25a025c675ac400740cd512a80fc4227ff65941a2364');
INSERT INTO "ledger_events" VALUES(19,1798184791905520,'run_started',1,'start/096e3e71cafc',NULL,'{"run_id":"096e3e71cafc","composer":"mine","version":"1","suite":"held","role":"heldout","package_version":"0.1.0"}','f0b7ee633ae59c877c4fc8a125938fefb5f20bf0e9f22daf8a0f49d1c8f3f56a');
INSERT INTO "ledger_events" VALUES(20,1798184791913479,'case_recorded',1,'run/096e3e71cafc/db87cee52504ca5732ba','87dbec5106fd7f034e28','{"composer":"mine","version":"1","case":{"id":"h0","question":"How many are there in story h0?","gold":"5","category":"polarity","template":"t-h0"},"attempt":{"answer":"5","readings":[{"value":"5","patterns":[["buys","add","same_unit"]]}]},"run_id":"096e3e71cafc"}','0a0ce5685eda63771172607c6e1697e71f4b439c6e307e948806b6a886ff42e3');
INSERT INTO "ledger_events" VALUES(21,1798184791913479,'case_recorded',1,'run/096e3e71cafc/33112ee14ee469c3eb52','ac0721ede5b00c8a87e8','{"composer":"mine","version":"1","case":{"id":"h1","question":"How many are there in story h1?","gold":"5","category":"polarity","template":"t-h1"},"attempt":{"answer":"5","readings":[{"value":"5","patterns":[["buys","add","same_unit"]]}]},"run_id":"096e3e71cafc"}','369accf80245334dd2f88e70ce7c44a97c3693acd74b269f2c020c56ab18575b');
INSERT INTO "ledger_events" VALUES(22,1798184791913479,'case_recorded',1,'run/096e3e71cafc/f998fe06afa0cfbe73e0','3e586d5890b3ac18ab7a','{"composer":"mine","version":"1","case":{"id":"h2","question":"How many are there in story h2?","gold":"5","category":"polarity","template":"t-h2"},"attempt":{"answer":"5","readings":[{"value":"5","patterns":[["buys","add","same_unit"]]}]},"run_id":"096e3e71cafc"}','a7c995c78850260ab8a52244313b85cb6172894d126c5f89a59c5f613e3a96b7');
INSERT INTO "ledger_events" VALUES(23,1798184791917421,'run_completed',1,'complete/096e3e71cafc',NULL,'{"run_id":"096e3e71cafc"}','6bab199e5b24eb357e7dc99548a40d7f11e04b9f375ae8658865ce7f9632947d');
INSERT INTO "ledger_events" VALUES(24,1798184791975889,'proposal_decided',1,'decision/000000000000024',NULL,'{"proposal_id":"f90f7b0a7e79","composer":"mine","version":"1","category":"polarity","decision":"accepted","actor":"reviewer","reason":"all six hold"}','a9a40e65bc4360dc4be09d24af6a524bb55b9ce62c83fa90265c7a4db68a6dd1');
INSERT INTO "ledger_events" VALUES(25,1798184791998195,'run_started',1,'start/3077da349ab8',NULL,'{"run_id":"3077da349ab8","composer":"mine","version":"1","suite":"practice","role":"practice","package_version":"0.1.0","graduated":["polarity"]}','71d18840d2c77a9a497f4f946558dfcc4da5498af66c42430359762af8ac8c7f');
INSERT INTO "ledger_events" VALUES(26,1798184792001026,'case_recorded',1,'run/3077da349ab8/ca978112ca1bbdcafac2','fc8d953e366e8521d1f8','{"composer":"mine","version":"1","case":{"id":"a","question":"How many are there in story a?","gold":"5","template":"t-a"},"attempt":{"answer":"5","readings":[{"value":"5","patterns":[["buys","add","same_unit"]],"context":"change"}]},"run_id":"3077da349ab8"}','da8a1ee8d10b9f05be31e7d1b99b26a0a499fe1b6507a1fbacb681a61319084c');
INSERT INTO "ledger_events" VALUES(27,1798184792001026,'case_recorded',1,'run/3077da349ab8/3e23e8160039594a3389','676e890263477b4be973','{"composer":"mine","version":"1","case":{"id":"b","question":"How many are there in story b?","gold":"5","template":"t-b"},"attempt":{"answer":"6","readings":[{"value":"6","patterns":[["buys","add","same_unit"]]}]},"run_id":"3077da349ab8"}','465d322b3446e396ba6323cb33ef098c3a56d7a1db96efdcfd093f5ca77a6cba');
INSERT INTO "ledger_events" VALUES(28,1798184792001026,'case_recorded',1,'run/3077da349ab8/2e7d2c03a9507ae265ec','adfb74b3ea5ae006bd2f','{"composer":"mine","version":"1","case":{"id":"c","question":"How many are there in story c?","gold":"5","template":"t-c"},"attempt":{"answer":"7","readings":[{"value":"7","patterns":[["buys","add","same_unit"]]}]},"run_id":"3077da349ab8"}','1b38416b41bfa042ff0d0f2784195e8ea78712eeb2db10b53a3254e396df4663');
INSERT INTO "ledger_events" VALUES(29,1798184792005153,'run_completed',1,'complete/3077da349ab8',NULL,'{"run_id":"3077da349ab8"}','9c905892df76725be69030d0f50579c8c831814875390cf1025d6d215c9e4ff5');
INSERT INTO "ledger_events" VALUES(30,1798184792021417,'baseline_pinned',1,'baseline/000000000000030',NULL,'{"run_id":"3077da349ab8","actor":"reviewer"}','11a3e1b85b5ce8fcebdbc08c518e60a73784ee12f13c22e4a8adf007ae589e7c');
INSERT INTO "ledger_events" VALUES(31,1798184792041029,'question_corrected',1,'correction/000000000000031',NULL,'{"question":"How many are there in story b?","gold":"6","actor":"reviewer","reason":"the gold was wrong"}','0349fb7366e721702c4c849019e7f6de5336174a834d4b3b1258063d9eb2980b');
INSERT INTO "ledger_events" VALUES(32,1798184792059867,'question_corrected',1,'correction/000000000000032',NULL,'{"question":"How many are there in story c?","gold":null,"actor":"reviewer","reason":"the question is broken"}','2ca11901555e75e855c0054f069f73837af7e621362a78823262e82d54806b67');
INSERT INTO "ledger_events" VALUES(33,1798184792069834,'run_started',1,'start/0c7b92155bf3',NULL,'{"run_id":"0c7b92155bf3","composer":"mine","version":"1","suite":"other","role":"practice","package_version":"0.1.0","graduated":["polarity"]}','4b7e7219cf90a820f7080af3da6e6dbe4f7c653119ff719924d911c4151e79f2');
INSERT INTO "ledger_events" VALUES(34,1798184792073109,'case_recorded',1,'run/0c7b92155bf3/18ac3e7343f016890c51','90f8231986730b9bd733','{"composer":"mine","version":"1","case":{"id":"d","question":"How many are there in story d?","gold":"5","template":"t-d"},"attempt":{"answer":"9","readings":[{"value":"9","patterns":[["buys","add","same_unit"]]}]},"run_id":"0c7b92155bf3"}','fcb9a02bed79cbc56e6916a78f5fd8c7379504d079f33235c69a5baf556fc6ab');
INSERT INTO "ledger_events" VALUES(35,1798184792077204,'run_completed',1,'complete/0c7b92155bf3',NULL,'{"run_id":"0c7b92155bf3"}','fb6358ca05ab6fddc82774d79961d08552ec3d0c56c23fa53bb8190d80d040e0');
INSERT INTO "ledger_events" VALUES(36,1798184792093682,'run_retracted',1,'retract/0c7b92155bf3',NULL,'{"run_id":"0c7b92155bf3","actor":"reviewer","reason":"a slip"}','8cfd1fd72d36340b46994b53d9eec3339456489e4899db1fc4ca545ee3119815');
INSERT INTO "ledger_events" VALUES(37,1798184792097196,'run_started',1,'start/21726074fbd0',NULL,'{"run_id":"21726074fbd0","composer":"mine","version":"1","suite":"unfinished","role":"practice","package_version":"0.1.0","graduated":["polarity"]}','947bb2c3b80ea6f3d09b695d1e9780413ba71bbc3b846593bf17e6e347260de3');
INSERT INTO "ledger_events" VALUES(38,1798184792100888,'case_recorded',1,'run/21726074fbd0/3f79bb7b435b05321651','aa921aa706c3844963b6','{"composer":"mine","version":"1","case":{"id":"e","question":"How many are there in story e?","gold":"5","template":"t-e"},"attempt":{"answer":null},"run_id":"21726074fbd0"}','b7425cb1bca3032cd4cc48faa53e5d42595d70633b2e0c47b942944bc787c91f');
INSERT INTO "ledger_events" VALUES(39,1798184792104644,'policy_set',1,'policy/000000000000039',NULL,'{"policy":{"min_templates":8,"min_twins":8,"min_heldout":3,"z":2.576,"min_count":5,"probe_suites":[],"heldout_suites":[]},"actor":"reviewer"}','da3284578730e20f57831b9bad673f2d693bcf3ac3b93fd572deb3199c57e4a6');
INSERT INTO "ledger_events" VALUES(40,1798184792108509,'case_recorded',1,'case/ceb1c2ede399bd05564f/bf21f8a13fe06ab7bc41',NULL,'{"composer":"mine","version":"1","case":{"id":"ceb1c2ede399bd05564f","question":"Wie viele \u00c4pfel?\t''\\","gold":"2/3","unit":"\u00c4pfel"},"attempt":{"answer":"2/3","output":"\u0000\ud800"}}','ec2df183b97b2d64f3eae0367ee9a116340d92109c73d1857a5859d8ae9c49dd');
INSERT INTO "ledger_events" VALUES(41,1798184792112243,'case_recorded',1,'case/d6dca5b5ffaf3f6c37e7/8806963c09e7fb02b857',NULL,'{"composer":"naive","version":"1","case":{"id":"f","question":"How many are there in story f?","gold":"5","expected":"refuse","template":"t-f"},"attempt":{"answer":"8","readings":[{"value":"8","patterns":[["buys","add","same_unit"]]}]}}','13976479cb80645087ca102f71f32f9ab5c9bc9a06d4313a745a4bedcded02e2');
CREATE TABLE ledger_format (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT ledger_format_pkc PRIMARY KEY (version_num)
);
INSERT INTO "ledger_format" VALUES('1');
CREATE TABLE ledger_generations (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	projector TEXT NOT NULL, 
	version INTEGER NOT NULL, 
	state TEXT NOT NULL, 
	position INTEGER NOT NULL, 
	halted_at INTEGER, 
	halted_because TEXT
);
INSERT INTO "ledger_generations" VALUES(5,'cues',1,'live',41,NULL,NULL);
INSERT INTO "ledger_generations" VALUES(6,'graduation',1,'live',41,NULL,NULL);
INSERT INTO "ledger_generations" VALUES(7,'runs',1,'live',41,NULL,NULL);
INSERT INTO "ledger_generations" VALUES(8,'trails',1,'live',41,NULL,NULL);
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
INSERT INTO "ledger_outcome_rows" VALUES(2,'d5d20e39ae62','mine','1','c0','ac3ea84b68fd1cf91ce7','polarity','refuse','correct','spurious','5','5',NULL,0,7);
INSERT INTO "ledger_outcome_rows" VALUES(3,'d5d20e39ae62','mine','1','t0','f245f6ec51d9c37e5fa9','polarity','solve','correct','solved','5','5',NULL,0,7);
INSERT INTO "ledger_outcome_rows" VALUES(4,'d5d20e39ae62','mine','1','c1','7edb39b26df227765fb2','polarity','refuse','correct','spurious','5','5',NULL,0,7);
INSERT INTO "ledger_outcome_rows" VALUES(5,'d5d20e39ae62','mine','1','t1','cade7df72dcdb51cfeec','polarity','solve','correct','solved','5','5',NULL,0,7);
INSERT INTO "ledger_outcome_rows" VALUES(6,'d5d20e39ae62','mine','1','c2','783a7f5d68b2f1898ec4','polarity','refuse','correct','spurious','5','5',NULL,0,7);
INSERT INTO "ledger_outcome_rows" VALUES(7,'d5d20e39ae62','mine','1','t2','f1a6af031ab96d3358c8','polarity','solve','correct','solved','5','5',NULL,0,7);
INSERT INTO "ledger_outcome_rows" VALUES(8,'d5d20e39ae62','mine','1','c3','14e66243e724a1e46d25','polarity','refuse','correct','spurious','5','5',NULL,0,7);
INSERT INTO "ledger_outcome_rows" VALUES(9,'d5d20e39ae62','mine','1','t3','0e3c9fff928bf16ac6f0','polarity','solve','correct','solved','5','5',NULL,0,7);
INSERT INTO "ledger_outcome_rows" VALUES(10,'d5d20e39ae62','mine','1','c4','147da9b9c9a2c9b1f081','polarity','refuse','correct','spurious','5','5',NULL,0,7);
INSERT INTO "ledger_outcome_rows" VALUES(11,'d5d20e39ae62','mine','1','t4','902d3e960fab064eece9','polarity','solve','correct','solved','5','5',NULL,0,7);
INSERT INTO "ledger_outcome_rows" VALUES(12,'d5d20e39ae62','mine','1','c5','16a70793ee1ee1ea018f','polarity','refuse','correct','spurious','5','5',NULL,0,7);
INSERT INTO "ledger_outcome_rows" VALUES(13,'d5d20e39ae62','mine','1','t5','e1651243d1351dced3da','polarity','solve','correct','solved','5','5',NULL,0,7);
INSERT INTO "ledger_outcome_rows" VALUES(14,'d5d20e39ae62','mine','1','c6','f57a6145d044aa50cfb1','polarity','refuse','correct','spurious','5','5',NULL,0,7);
INSERT INTO "ledger_outcome_rows" VALUES(15,'d5d20e39ae62','mine','1','t6','cd954e571169338b3ca3','polarity','solve','correct','solved','5','5',NULL,0,7);
INSERT INTO "ledger_outcome_rows" VALUES(16,'d5d20e39ae62','mine','1','c7','7be42fb4645db3b15ce4','polarity','refuse','correct','spurious','5','5',NULL,0,7);
INSERT INTO "ledger_outcome_rows" VALUES(17,'d5d20e39ae62','mine','1','t7','a5e3a58572c49690c73b','polarity','solve','correct','solved','5','5',NULL,0,7);
INSERT INTO "ledger_outcome_rows" VALUES(20,'096e3e71cafc','mine','1','h0','87dbec5106fd7f034e28','polarity',NULL,'correct','solved','5','5',NULL,0,7);
INSERT INTO "ledger_outcome_rows" VALUES(21,'096e3e71cafc','mine','1','h1','ac0721ede5b00c8a87e8','polarity',NULL,'correct','solved','5','5',NULL,0,7);
INSERT INTO "ledger_outcome_rows" VALUES(22,'096e3e71cafc','mine','1','h2','3e586d5890b3ac18ab7a','polarity',NULL,'correct','solved','5','5',NULL,0,7);
INSERT INTO "ledger_outcome_rows" VALUES(26,'3077da349ab8','mine','1','a','fc8d953e366e8521d1f8','uncategorised',NULL,'correct','solved','5','5',NULL,0,7);
INSERT INTO "ledger_outcome_rows" VALUES(27,'3077da349ab8','mine','1','b','676e890263477b4be973','uncategorised',NULL,'correct','solved','6','6',NULL,1,7);
INSERT INTO "ledger_outcome_rows" VALUES(28,'3077da349ab8','mine','1','c','adfb74b3ea5ae006bd2f','uncategorised',NULL,'excluded','excluded','7','5',NULL,1,7);
INSERT INTO "ledger_outcome_rows" VALUES(34,'0c7b92155bf3','mine','1','d','90f8231986730b9bd733','uncategorised',NULL,'wrong','wrong','9','5',NULL,0,7);
INSERT INTO "ledger_outcome_rows" VALUES(38,'21726074fbd0','mine','1','e','aa921aa706c3844963b6','uncategorised',NULL,'refused','refused',NULL,'5',NULL,0,7);
INSERT INTO "ledger_outcome_rows" VALUES(40,NULL,'mine','1','ceb1c2ede399bd05564f','ceb1c2ede399bd05564f','uncategorised',NULL,'correct','solved','2/3','2/3',NULL,0,7);
INSERT INTO "ledger_outcome_rows" VALUES(41,NULL,'naive','1','f','d6dca5b5ffaf3f6c37e7','uncategorised','refuse','wrong','wrong','8','5',NULL,0,7);
CREATE TABLE ledger_proposal_rows (
	"key" TEXT NOT NULL, 
	composer TEXT NOT NULL, 
	version TEXT NOT NULL, 
	category TEXT NOT NULL, 
	status TEXT NOT NULL, 
	proposed_at INTEGER NOT NULL, 
	unmet TEXT, 
	decided_at INTEGER, 
	regressions TEXT NOT NULL, 
	generation INTEGER NOT NULL, 
	PRIMARY KEY ("key", generation)
);
INSERT INTO "ledger_proposal_rows" VALUES('f90f7b0a7e79','mine','1','polarity','accepted',23,NULL,24,'{}',6);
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
INSERT INTO "ledger_rebuilds" VALUES(1,'requested',NULL,1798184792324528,1798184792519986,'switched',41,'[]');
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
INSERT INTO "ledger_run_rows" VALUES('d5d20e39ae62',1,1798184791879377,'mine','1','probe','probe',0,'{"run_id":"d5d20e39ae62","composer":"mine","version":"1","suite":"probe","role":"probe","package_version":"0.1.0"}',18,NULL,0,8,8,0,0,0,0,0,7);
INSERT INTO "ledger_run_rows" VALUES('096e3e71cafc',19,1798184791905520,'mine','1','held','heldout',0,'{"run_id":"096e3e71cafc","composer":"mine","version":"1","suite":"held","role":"heldout","package_version":"0.1.0"}',23,NULL,0,3,0,0,0,0,0,0,7);
INSERT INTO "ledger_run_rows" VALUES('3077da349ab8',25,1798184791998195,'mine','1','practice','practice',0,'{"run_id":"3077da349ab8","composer":"mine","version":"1","suite":"practice","role":"practice","package_version":"0.1.0","graduated":["polarity"]}',29,30,0,2,0,0,0,1,0,2,7);
INSERT INTO "ledger_run_rows" VALUES('0c7b92155bf3',33,1798184792069834,'mine','1','other','practice',0,'{"run_id":"0c7b92155bf3","composer":"mine","version":"1","suite":"other","role":"practice","package_version":"0.1.0","graduated":["polarity"]}',35,NULL,1,0,0,0,1,0,0,0,7);
INSERT INTO "ledger_run_rows" VALUES('21726074fbd0',37,1798184792097196,'mine','1','unfinished','practice',0,'{"run_id":"21726074fbd0","composer":"mine","version":"1","suite":"unfinished","role":"practice","package_version":"0.1.0","graduated":["polarity"]}',NULL,NULL,0,0,0,1,0,0,0,0,7);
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
INSERT INTO "ledger_tally_rows" VALUES('1e32d2ce4a777ae4992c','mine','1','cue','buys-for','subtract','same_unit',8,0,0,0.9,0.546605797,1.0,5);
INSERT INTO "ledger_tally_rows" VALUES('8e406763c73429b8cb82','mine','1','cue','buys','add','same_unit',10,0,0,9.16666666666666629659e-01,0.601114129,1.0,5);
INSERT INTO "ledger_tally_rows" VALUES('87c048ec4bed9498aa39','mine','1','context','change','add','same_unit',1,0,0,6.66666666666666629659e-01,0.0,1.0,5);
INSERT INTO "ledger_tally_rows" VALUES('60ce2dc3f3c015335f32','naive','1','cue','buys','add','same_unit',0,1,1,3.33333333333333314829e-01,0.0,0.869037541,5);
CREATE TABLE ledger_template_rows (
	"key" TEXT NOT NULL, 
	marks TEXT NOT NULL, 
	generation INTEGER NOT NULL, 
	PRIMARY KEY ("key", generation)
);
INSERT INTO "ledger_template_rows" VALUES('93ff132522fc38cf623a99e9bba35c23742a4e80!','{"1e32d2ce4a777ae4992c":[1,0,0]}',5);
INSERT INTO "ledger_template_rows" VALUES('93ff132522fc38cf623aceb14376d0b385b0bf00','{"8e406763c73429b8cb82":[1,0,0]}',5);
INSERT INTO "ledger_template_rows" VALUES('93ff132522fc38cf623a78a536b46b98dfae2516!','{"1e32d2ce4a777ae4992c":[1,0,0]}',5);
INSERT INTO "ledger_template_rows" VALUES('93ff132522fc38cf623a0ec6f87e52f1fbf446e5','{"8e406763c73429b8cb82":[1,0,0]}',5);
INSERT INTO "ledger_template_rows" VALUES('93ff132522fc38cf623aaeca42d1854cf55168c5!','{"1e32d2ce4a777ae4992c":[1,0,0]}',5);
INSERT INTO "ledger_template_rows" VALUES('93ff132522fc38cf623a1de1fa653b05db7de0d5','{"8e406763c73429b8cb82":[1,0,0]}',5);
INSERT INTO "ledger_template_rows" VALUES('93ff132522fc38cf623a601edd377d6abcf2ed16!','{"1e32d2ce4a777ae4992c":[1,0,0]}',5);
INSERT INTO "ledger_template_rows" VALUES('93ff132522fc38cf623a23e338c7e712faf411e4','{"8e406763c73429b8cb82":[1,0,0]}',5);
INSERT INTO "ledger_template_rows" VALUES('93ff132522fc38cf623a5dd500e4b79ad24bdb70!','{"1e32d2ce4a777ae4992c":[1,0,0]}',5);
INSERT INTO "ledger_template_rows" VALUES('93ff132522fc38cf623a0508425a1447031e376b','{"8e406763c73429b8cb82":[1,0,0]}',5);
INSERT INTO "ledger_template_rows" VALUES('93ff132522fc38cf623a90c74103b046803da35e!','{"1e32d2ce4a777ae4992c":[1,0,0]}',5);
INSERT INTO "ledger_template_rows" VALUES('93ff132522fc38cf623aac9875e7b87869649593','{"8e406763c73429b8cb82":[1,0,0]}',5);
INSERT INTO "ledger_template_rows" VALUES('93ff132522fc38cf623a31c0a9dc4afed4a8d2ea!','{"1e32d2ce4a777ae4992c":[1,0,0]}',5);
INSERT INTO "ledger_template_rows" VALUES('93ff132522fc38cf623abecbb6315b4876569452','{"8e406763c73429b8cb82":[1,0,0]}',5);
INSERT INTO "ledger_template_rows" VALUES('93ff132522fc38cf623a6c1fe575154dd2db7d8c!','{"1e32d2ce4a777ae4992c":[1,0,0]}',5);
INSERT INTO "ledger_template_rows" VALUES('93ff132522fc38cf623a6e030c2da4c76ebe9059','{"8e406763c73429b8cb82":[1,0,0]}',5);
INSERT INTO "ledger_template_rows" VALUES('93ff132522fc38cf623a85c5bc667c3c42b3386f','{"87c048ec4bed9498aa39":[1,0,0],"8e406763c73429b8cb82":[1,0,0]}',5);
INSERT INTO "ledger_template_rows" VALUES('93ff132522fc38cf623ab4cf8b6bd6976b537fc3','{"8e406763c73429b8cb82":[1,0,0]}',5);
INSERT INTO "ledger_template_rows" VALUES('15793d78fbdf348209b8cf5fabf86c448f96e537!','{"60ce2dc3f3c015335f32":[0,1,1]}',5);
CREATE TABLE ledger_trail_rows (
	"key" TEXT NOT NULL, 
	tally TEXT NOT NULL, 
	entries TEXT NOT NULL, 
	generation INTEGER NOT NULL, 
	PRIMARY KEY ("key", generation)
);
INSERT INTO "ledger_trail_rows" VALUES('1e32d2ce4a777ae4992c/000000000','1e32d2ce4a777ae4992c','[[2,"99e9bba35c23742a4e80!",1],[4,"78a536b46b98dfae2516!",1],[6,"aeca42d1854cf55168c5!",1],[8,"601edd377d6abcf2ed16!",1],[10,"5dd500e4b79ad24bdb70!",1],[12,"90c74103b046803da35e!",1],[14,"31c0a9dc4afed4a8d2ea!",1],[16,"6c1fe575154dd2db7d8c!",1]]',8);
INSERT INTO "ledger_trail_rows" VALUES('8e406763c73429b8cb82/000000000','8e406763c73429b8cb82','[[3,"ceb14376d0b385b0bf00",1],[5,"0ec6f87e52f1fbf446e5",1],[7,"1de1fa653b05db7de0d5",1],[9,"23e338c7e712faf411e4",1],[11,"0508425a1447031e376b",1],[13,"ac9875e7b87869649593",1],[15,"becbb6315b4876569452",1],[17,"6e030c2da4c76ebe9059",1],[26,"85c5bc667c3c42b3386f",1],[27,"b4cf8b6bd6976b537fc3",1]]',8);
INSERT INTO "ledger_trail_rows" VALUES('87c048ec4bed9498aa39/000000000','87c048ec4bed9498aa39','[[26,"85c5bc667c3c42b3386f",1]]',8);
INSERT INTO "ledger_trail_rows" VALUES('60ce2dc3f3c015335f32/000000000','60ce2dc3f3c015335f32','[[41,"cf5fabf86c448f96e537!",6]]',8);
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
INSERT INTO "ledger_trial_rows" VALUES('d5d20e39ae62','mine','1','probe','probe',18,0,6);
INSERT INTO "ledger_trial_rows" VALUES('096e3e71cafc','mine','1','heldout','held',23,0,6);
INSERT INTO "ledger_trial_rows" VALUES('3077da349ab8','mine','1','practice','practice',29,30,6);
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
INSERT INTO "ledger_version_rows" VALUES('93ff132522fc38cf623a','mine','1',40,19,1,0,0,5);
INSERT INTO "ledger_version_rows" VALUES('15793d78fbdf348209b8','naive','1',41,1,0,1,0,5);
CREATE TABLE ledger_wrong_rows (
	"key" INTEGER NOT NULL, 
	composer TEXT NOT NULL, 
	version TEXT NOT NULL, 
	role TEXT NOT NULL, 
	suite TEXT NOT NULL, 
	run_id TEXT, 
	case_id TEXT NOT NULL, 
	generation INTEGER NOT NULL, 
	PRIMARY KEY ("key", generation)
);
INSERT INTO "ledger_wrong_rows" VALUES(41,'naive','1','loose','',NULL,'f',6);
CREATE UNIQUE INDEX ledger_events_by_key ON ledger_events ("key");
CREATE INDEX ledger_events_by_question ON ledger_events (question) WHERE question IS NOT NULL;
CREATE UNIQUE INDEX ledger_generations_one_live ON ledger_generations (projector) WHERE state = 'live';
CREATE UNIQUE INDEX ledger_rebuilds_one_for_each_tick ON ledger_rebuilds (tick_us);
CREATE INDEX ledger_run_rows_by_composer_position ON ledger_run_rows (composer, position);
CREATE INDEX ledger_run_rows_by_position ON ledger_run_rows (position);
CREATE INDEX ledger_run_rows_by_suite_position ON ledger_run_rows (suite, position);
CREATE INDEX ledger_outcome_rows_by_case_id ON ledger_outcome_rows (case_id);
CREATE INDEX ledger_outcome_rows_by_question ON ledger_outcome_rows (question);
CREATE INDEX ledger_outcome_rows_by_run_id_key ON ledger_outcome_rows (run_id, "key");
CREATE INDEX ledger_tally_rows_by_composer_version ON ledger_tally_rows (composer, version);
CREATE INDEX ledger_version_rows_by_composer ON ledger_version_rows (composer);
CREATE INDEX ledger_trail_rows_by_tally ON ledger_trail_rows (tally);
CREATE INDEX ledger_proposal_rows_by_composer_version ON ledger_proposal_rows (composer, version);
CREATE INDEX ledger_trial_rows_by_composer_version ON ledger_trial_rows (composer, version);
CREATE INDEX ledger_wrong_rows_by_composer_version ON ledger_wrong_rows (composer, version, role, "key");
CREATE INDEX ledger_answer_rows_by_composer_version ON ledger_answer_rows (composer, version);
CREATE TRIGGER ledger_events_no_update BEFORE UPDATE ON ledger_events
        BEGIN SELECT RAISE(ABORT, 'the event log is append-only'); END;
CREATE TRIGGER ledger_events_no_delete BEFORE DELETE ON ledger_events
        BEGIN SELECT RAISE(ABORT, 'the event log is append-only'); END;
CREATE TRIGGER ledger_events_no_replace BEFORE INSERT ON ledger_events
    WHEN EXISTS (SELECT 1 FROM ledger_events WHERE position >= NEW.position)
      OR EXISTS (SELECT 1 FROM ledger_events WHERE key = NEW.key)
    BEGIN SELECT RAISE(ABORT, 'the event log is append-only'); END;
CREATE VIEW ledger_outcomes AS
    SELECT o.key AS position, o.run_id, r.suite, r.role, o.composer, o.version, o.case_id,
        o.question AS question_digest, o.category, o.expected, o.outcome, o.verdict, o.answer,
        o.gold, o.stage, o.corrected, coalesce(r.gated, FALSE) AS gated,
        coalesce(r.retracted, FALSE) AS retracted
    FROM ledger_outcome_rows o
    JOIN ledger_generations g ON g.id = o.generation AND g.state = 'live' AND g.halted_at IS NULL
    LEFT JOIN ledger_run_rows r ON r.key = o.run_id AND r.generation = o.generation;
CREATE VIEW ledger_reliabilities AS
    SELECT t.composer, t.version, t.kind, t.cue, t.op, t.unit_shape, t.correct, t.wrong,
        t.estimate, t.floor, t.ceiling, t.vetoes > 0 AS vetoed
    FROM ledger_tally_rows t
    JOIN ledger_generations g
        ON g.id = t.generation AND g.state = 'live' AND g.halted_at IS NULL;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('ledger_generations',8);
INSERT INTO "sqlite_sequence" VALUES('ledger_rebuilds',1);
COMMIT;
