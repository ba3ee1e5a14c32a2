package release

import "strings"

// DocumentationSites are the sites that were measured to need no rule. The whole list is not published.
var DocumentationSites = strings.Fields(`
	platform.claude.com code.claude.com claude.com/docs modelcontextprotocol.io agentskills.io github.com/anthropics
	docs.python.org en.cppreference.com docs.oracle.com learn.microsoft.com developer.mozilla.org go.dev/doc go.dev/ref
	www.php.net docs.swift.org kotlinlang.org ruby-doc.org doc.rust-lang.org www.typescriptlang.org
	react.dev angular.io vuejs.org nextjs.org expressjs.com nodejs.org bun.sh jquery.com getbootstrap.com tailwindcss.com
	d3js.org threejs.org redux.js.org webpack.js.org jestjs.io reactrouter.com
	docs.djangoproject.com flask.palletsprojects.com fastapi.tiangolo.com pandas.pydata.org numpy.org www.tensorflow.org
	pytorch.org scikit-learn.org matplotlib.org requests.readthedocs.io jupyter.org laravel.com symfony.com wordpress.org/documentation
	docs.spring.io hibernate.org tomcat.apache.org gradle.org maven.apache.org asp.net dotnet.microsoft.com blazor.net
	reactnative.dev docs.flutter.dev developer.apple.com developer.android.com keras.io spark.apache.org huggingface.co/docs www.kaggle.com/docs
	www.mongodb.com redis.io www.postgresql.org dev.mysql.com www.sqlite.org graphql.org prisma.io docs.getdbt.com
	docs.aws.amazon.com cloud.google.com kubernetes.io www.docker.com www.terraform.io www.ansible.com vercel.com/docs
	docs.netlify.com devcenter.heroku.com docs.stripe.com dev.wix.com/docs cypress.io selenium.dev docs.unity.com docs.unrealengine.com
	git-scm.com nginx.org httpd.apache.org`)
